"""What is wrong with the log's file, and the taps that put it right."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dh_cli.pending.buttons import Button
from dh_cli.web.calls import Call
from dh_cli.wording.record_rows import record_rows
from dh_events import CampaignError, Conflict, LogError, accept_loss
from dh_events.application.campaign import scribe_of
from dh_events.store import copies
from dh_events.store.backup_folder import BackupFolder
from dh_events.upkeep.restore import Plan, carry_out, plan_join, plan_restore, version_of
from dh_projections.narration.words import counted

REPLIES = ("restore", "accept", "join", "keep", "drop")
_ACCEPT = Button("Play on without them", reply="accept")
_LINES_LISTED = 8
# The GM's answers so far: `keep` or `drop`, and a line's number.
Answers = tuple[tuple[str, int], ...]


class Trouble(NamedTuple):
    """Something that the GM should know about the file, and the `lines` that it concerns."""

    text: str
    buttons: tuple[Button, ...] = ()
    lines: tuple[str, ...] = ()


class _Case(NamedTuple):
    """A log to mend from a `copy`, or with none from its backup. Answers hold only while the files stay as they are."""

    log: Path
    copy: Path | None
    versions: object

    def plan(self, answers: Answers) -> Plan | None:
        keep, drop = ([number for word, number in answers if word == wanted] for wanted in ("keep", "drop"))
        if self.copy:
            return plan_join(self.log, self.copy, keep=keep, drop=drop)
        return plan_restore(self.log, keep=keep, drop=drop)


def troubles(call: Call) -> Iterator[Trouble]:
    """Damage that was worked around, trouble with the backup, lost lines, and a copy that has lines of its own."""
    scribe, writer = scribe_of(call.campaign), scribe_of(call.host.campaign)
    warnings = [*scribe.log.warnings, *writer.log.warnings, *scribe.backups.warnings, *writer.backups.warnings]
    yield from map(Trouble, dict.fromkeys([*warnings, *copies.not_downloaded(scribe.log.path)]))
    if scribe.backups.loss:
        yield from _offer(call, _case(call), scribe.backups.loss.error().message, others=(_ACCEPT,))
    elif copy := _copy_with_more(call):
        text = f"{copy.name} is a copy of this campaign, with lines that this one lacks."
        if not copies.is_conflicted(copy, scribe.log.path):
            text += f" {copies.IF_SEPARATE}"
        yield from _offer(call, _case(call, copy), text)


def ways_back(call: Call, error: LogError) -> list[Trouble]:
    """What can be done about a log that cannot be read."""
    if error.code not in ("replaced", "corrupt", "no_log", "not_a_log"):
        return []
    return list(_offer(call, _case(call), "", others=(_ACCEPT,) if error.code == "replaced" else ()))


def _case(call: Call, copy: Path | None = None) -> _Case:
    scribe = scribe_of(call.campaign)
    path = scribe.log.path
    source = version_of(copy) if copy else (version_of(scribe.backups.latest), BackupFolder.of(path).tag())
    return _Case(path, copy, (version_of(path), source))


def _copy_with_more(call: Call) -> Path | None:
    return next((copy for copy in copies.beside(scribe_of(call.campaign).log) if _has_more(_case(call, copy))), None)


@lru_cache(maxsize=16)
def _has_more(case: _Case) -> bool:
    return bool(case.copy and copies.only_in(case.copy, case.log))


def _offer(call: Call, case: _Case, text: str, others: tuple[Button, ...] = ()) -> Iterator[Trouble]:
    trouble = _next_step(case, call.host.merge_answers.get(case, ()))
    if trouble:
        yield trouble._replace(text=f"{text} {trouble.text}".strip(), buttons=(*trouble.buttons, *others))


@lru_cache(maxsize=16)
def _next_step(case: _Case, answers: Answers) -> Trouble | None:
    """The next question, or once there is none, the lines that one tap will add. Screens ask twice a second."""
    try:
        plan = case.plan(answers)
    except CampaignError as error:
        return Trouble(str(error))
    if plan is None:
        return None
    if plan.conflicts:
        return _question(plan, plan.conflicts[0])
    lines = record_rows(plan.added, plan.merged.statuses() if plan.merged else {}, most=_LINES_LISTED)
    text = f"The {counted(len(plan.removed), 'line')} in the file now will go to a backup. " if plan.removed else ""
    button = Button("Add them here", reply="join") if case.copy else Button("Get them back", reply="restore")
    return Trouble(f"{text}This will be added:", (button,), tuple(lines))


def _question(plan: Plan, conflict: Conflict) -> Trouble:
    keep, drop = f"keep {conflict.number}", f"drop {conflict.number}"
    if plan.merged and any(repeat.number == conflict.number for repeat in plan.merged.repeats):
        buttons = Button("It happened once", reply=drop), Button("It happened twice", reply=keep)
        return Trouble("First, this line was typed into both copies:", buttons, (conflict.line,))
    buttons = Button("Keep it: it happened", reply=keep), Button("Drop it", reply=drop)
    return Trouble("First, this line no longer fits:", buttons, (conflict.line, *conflict.reasons))


def mend(call: Call, reply: str, about: str) -> None:
    """Does what one of these buttons says. A tap that comes again changes nothing."""
    call.require_gm()
    path, answers = call.campaign.path, call.host.merge_answers
    if reply == "accept":
        accept_loss(path)
        return
    is_about_a_copy = reply == "join" or (reply != "restore" and _next_step(_case(call), ()) is None)
    copy = _copy_with_more(call) if is_about_a_copy else None
    if is_about_a_copy and copy is None:
        return
    case = _case(call, copy)
    if reply in ("keep", "drop"):
        if about.isdecimal() and len(about) < 10:
            answers[case] = (*answers.get(case, ()), (reply, int(about)))
    elif plan := case.plan(answers.get(case, ())):
        carry_out(plan)
        answers.clear()
