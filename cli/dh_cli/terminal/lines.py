"""Enters a table line, asking first where a correction changes later play."""

import sys
from collections.abc import Callable

from dh_cli.commands import COMMANDS
from dh_cli.context import Context
from dh_cli.terminal import output, receipts
from dh_cli.terminal.text import cleaned
from dh_events import Campaign, NotUnderstood, Receipt, Refused
from dh_events.language import names
from dh_events.language.words import split
from dh_events.verbs.catalog import VERBS
from dh_projections import narrate

CORRECTIONS = ("undo", "redo", "amend", "insert", "retell")
_ANSWERS = {"k": "keep", "d": "drop", "ka": "keep all", "da": "drop all"}


def from_shell(arguments: list[str]) -> str:
    """The shell has taken the quotes away, so an argument with spaces gets them back as a name."""
    arguments, options = list(arguments), list[str]()
    if len(arguments) == 1:
        return arguments[0]
    while len(arguments) > 1:
        count = 1 if arguments[-1].startswith(("--preview", "--keep=", "--drop=")) else 0
        count = count or 2 * (arguments[-2] in ("--keep", "--drop"))
        if not count:
            break
        options[:0], arguments[-count:] = arguments[-count:], []
    head: list[str] = []
    for at, word in enumerate(arguments):
        before, colon, after = word.partition(":")
        whole_line = at == 0 or '"' in word
        if " " in before.strip() and not whole_line:
            before, colon, after = (f'"{before}"', colon, "") if not after else (f'"{word}"', "", "")
        elif '"' in before and before.count('"') % 2:
            before, colon = word, ""
        head.append(before)
        if colon:
            return " ".join(filter(None, head + options)) + ": " + " ".join([after, *arguments[at + 1 :]]).strip()
    return " ".join(head + options)


def enter_from_shell(context: Context, arguments: list[str]) -> int:
    text = from_shell(arguments)
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not context.json
    _check_verb(text)
    receipt = enter(context.campaign, text, ask) if at_terminal else context.campaign.do(text)
    output.show(narrate(receipt), receipts.receipt, context.json)
    return 0


def _check_verb(text: str) -> None:
    """A mistyped command is not a mistyped roll, and needs no campaign to be told so."""
    words = text.split()
    if words and words[0].casefold().partition(":")[0] not in VERBS:
        near = names.closest(words[0], [*COMMANDS, *VERBS])
        if (near in COMMANDS and len(words) < 2) or words[0].startswith("-"):
            hint = f"Did you mean `{near}`?" if near else "`dhlog help` lists them."
            raise NotUnderstood("unknown_word", f"`{words[0][:80]}` is not a verb or a command.", hint)


def ask(question: str) -> str:
    try:
        return input(question)
    except EOFError:
        return "cancel"


def enter(campaign: Campaign, text: str, ask: Callable[[str], str]) -> Receipt:
    line = split(text)
    if line.preview or len(line.words) < 2 or line.words[0].key not in CORRECTIONS:
        try:
            return campaign.do(text)
        except Refused as error:
            # A follow-up can unsettle later play too.
            if not error.conflicts:
                raise
    while True:
        try:
            return _settle(campaign, text, ask)
        except Refused as error:
            if error.code != "stale" or "--seen" in text:
                raise
            output.warn("Somebody else has written since, so this is worked out again.")


def _settle(campaign: Campaign, text: str, ask: Callable[[str], str]) -> Receipt:
    seen, chosen = campaign.number, {"keep": list[int](), "drop": list[int]()}
    rest: str | None = None
    while (preview := narrate(campaign.do(text, preview=True, keep=chosen["keep"], drop=chosen["drop"]))).conflicts:
        if rest is None:
            output.write(receipts.conflict(cleaned(preview.conflicts[0])))
            more = f"; ka or da for all {len(preview.conflicts)}" * (len(preview.conflicts) > 1)
            answer = (
                ask(f"Keep it (it happened) or drop it (it lapses)? [k/d{more}; Enter cancels] ").strip().casefold()
            )
            answer = _ANSWERS.get(answer, answer)
            if answer in ("", "c", "cancel", "q"):
                raise _cancelled()
            if answer not in _ANSWERS.values():
                continue
            answer, _, everything = answer.partition(" ")
            rest = answer if everything else None
        chosen[rest or answer] += [conflict.number for conflict in preview.conflicts[: None if rest == "keep" else 1]]
    if any(not one.aimed for one in preview.revised):
        output.write(receipts.receipt(cleaned(preview)))
        if ask("Apply it? [Y/n] ").strip().casefold() not in ("", "y", "yes"):
            raise _cancelled()
    return campaign.do(text, keep=chosen["keep"], drop=chosen["drop"], seen=seen)


def _cancelled() -> Refused:
    return Refused("cancelled", "Cancelled.", "Nothing was written.")
