"""`dhlog play`."""

import asyncio
import re
import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from dh_cli import hints
from dh_cli.commands import COMMANDS
from dh_cli.commands.invoke import invoke
from dh_cli.context import Context
from dh_cli.terminal import lines, output, receipts, table
from dh_cli.terminal.text import clean, cleaned, paint
from dh_events import Campaign, CampaignError, NotUnderstood
from dh_projections import narrate, state
from dh_projections.narration.feed import feed

_NOT_HERE = ("new", "play", "serve", "demo")
_QUIT = ("quit", "exit")
_STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "bar": "reverse",
        "fear": "reverse bold ansimagenta",
        "ok": "ansigreen",
        "no": "ansibrightblack",
    }
)


_KEYS = KeyBindings()


@_KEYS.add("tab")
def _complete(event: KeyPressEvent) -> None:
    """At once, and in any letter case: the default waits for the menu, and a GM types faster than that."""
    buffer = event.current_buffer
    found = list(buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True)))
    if buffer.complete_state and len(buffer.complete_state.completions) > 1:
        buffer.complete_next()
    elif len(found) == 1:
        buffer.apply_completion(found[0])
    else:
        buffer.start_completion(select_first=True)


class _Words(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        word, options = hints.completions(self.campaign, typed)
        if " " not in typed:
            options += [
                name for name in (*COMMANDS, "quit") if name.startswith(typed) and name not in (*_NOT_HERE, *options)
            ]
        if word or complete_event.completion_requested:
            yield from (Completion(f"{clean(option)} ", -len(word), clean(option)) for option in options)


class _Prompt:
    def __init__(self, context: Context) -> None:
        self.context, self.campaign = context, context.campaign
        self.seen = self.campaign.number
        self._outlook: tuple[str, int, tuple[bool, str]] = ("", 0, (True, ""))
        recent = self.campaign.records(after=max(self.seen - 200, 0))
        self.session: PromptSession[str] = PromptSession(
            history=InMemoryHistory([clean(record.line) for record in recent]),
            completer=_Words(self.campaign),
            bottom_toolbar=self._toolbar,
            key_bindings=_KEYS,
            style=_STYLE,
            reserve_space_for_menu=5,
        )

    def _toolbar(self) -> StyleAndTextTuples:
        try:
            now = cleaned(state(self.campaign))
        except CampaignError as error:
            return [("class:no", clean(error.message))]
        typed = self.session.default_buffer.text.strip()
        if self._outlook[:2] != (typed, now.number):
            self._outlook = typed, now.number, self._look(typed)
        taken, text = self._outlook[2]
        return [
            ("class:ok" if taken else "class:no", clean(text) + "\n"),
            ("class:fear", f" Fear {now.fear} "),
            ("class:bar", f" Spotlight: {table.spotlight(now)} · {table.whereabouts(now)} "),
        ]

    def _look(self, typed: str) -> tuple[bool, str]:
        words = typed.casefold().split()
        if not words or words[0] in (*COMMANDS, *_QUIT):
            return True, ""
        if _to_edit(typed):
            return True, "Enter offers that line for editing."
        return hints.outlook(self.campaign, typed)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(0.25)
            try:
                behind = self.campaign.number > self.seen
            except CampaignError:
                continue
            if behind:
                async with in_terminal():
                    self._catch_up(self.campaign.number)

    def _catch_up(self, until: int) -> None:
        for one in cleaned(feed(self.campaign, self.seen, "gm") if until > self.seen else ()):
            if one.number <= until:
                source = paint(f"  (from {'another screen' if one.by == 'gm' else one.by})", "dim")
                output.write(
                    [receipts.headed(f"#{one.number}", one.headline, one.story) + source, *receipts.packed(one.changes)]
                )
        self.seen = until

    def run(self) -> None:
        output.write(
            [
                *table.state(cleaned(state(self.campaign))),
                "",
                paint("Tab completes. `help` lists the verbs; `quit` leaves.", "dim"),
            ]
        )
        offered = ""
        while True:
            try:
                text = self.session.prompt("> ", default=offered, pre_run=self._start_watching).strip()
                offered = ""
                if text.casefold() in _QUIT:
                    return
                for line in filter(str.strip, text.splitlines()):
                    offered = self._take(line.strip())
            except KeyboardInterrupt:
                offered = ""
            except EOFError:
                return
            except CampaignError as error:
                output.fail(error, as_json=False)
            self.context.pass_on_warnings()

    def _start_watching(self) -> None:
        self.session.app.create_background_task(self._watch())

    def _take(self, text: str) -> str:
        """Answers with a line to offer for editing, if any."""
        text = text.removeprefix("dhlog ")
        first = text.split()[0].casefold()
        if number := _to_edit(text):
            return clean(f"amend {number} {hints.editable(self.campaign, number)}")
        if first in _NOT_HERE:
            raise NotUnderstood(
                "unknown_word", f"`{first}` is run from the shell.", f"In another terminal: dhlog {first}"
            )
        if first in COMMANDS:
            self._catch_up(self.campaign.number)
            invoke(self.context, [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', text)])
            self.seen = self.campaign.number if first in ("import", "run") else self.seen
        elif not text.startswith("#"):
            # A bare `undo` must take the line that is on this screen, not one that has just arrived.
            receipt = (
                self.campaign.do(text, seen=self.seen)
                if text.casefold() == "undo"
                else lines.enter(self.campaign, text, lines.ask)
            )
            if not receipt.preview:
                self._catch_up(receipt.number - 1)
                self.seen = receipt.number
            output.show(narrate(receipt), receipts.receipt, as_json=False)
        return ""


def _to_edit(text: str) -> int | None:
    found = re.fullmatch(r"amend +#?([0-9]{1,9})", text, re.IGNORECASE)
    return int(found[1]) if found else None


def run_prompt(context: Context) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise NotUnderstood("no_terminal", "`play` needs a terminal.", "To pipe lines in: dhlog run -")
    _Prompt(context).run()
