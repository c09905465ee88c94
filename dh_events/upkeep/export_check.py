"""Replays an exported script, to be sure that it rebuilds its log's table."""

from typing import NoReturn

from attrs import evolve

from dh_events import diagnostics, limits
from dh_events.application.dispatch import take_in
from dh_events.application.entry import Sender
from dh_events.application.incoming import incoming
from dh_events.application.sources import Sources
from dh_events.errors import CampaignError, Refused
from dh_events.history.records import Revision, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.rules.sheet_numbers import as_shown
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table

_QUOTED_LENGTH = 60


def require_rebuilds(lines: list[str], original: Timeline) -> None:
    """Raises `Refused` unless these lines, one for each record, give a new campaign the original's table."""
    if len(lines) >= limits.SCRIPT_LINES or sum(len(line.encode()) + 1 for line in lines) > limits.COMMIT_BYTES:
        _refuse("It is longer than a script may be.")
    rebuilt = Timeline(Table(dict(DEFAULTS)))
    sender = Sender(sources=Sources(dice=_no_dice))
    for record, line in zip(original.records, lines, strict=True):
        diagnostics.progress("Trying the script", record.number, len(lines))
        try:
            take_in(rebuilt, incoming(line), sender)
        except CampaignError as error:
            _refuse(f"{_named(record)} would not be taken: {error.message}")
    if _as_shown(rebuilt.head) != _as_shown(_with_new_defaults(original, rebuilt.head)):
        _refuse(_first_difference(original, rebuilt))


def _no_dice(sides: int) -> int:
    raise Refused("wrong_dice", f"It would throw a d{sides} that was not thrown at the time.")


def _with_new_defaults(original: Timeline, rebuilt: Table) -> Table:
    """The original's table. A house rule that nobody chose takes this release's default, as in any new campaign."""
    switches, at_first = original.head.switches, original.base.switches
    unchosen = {
        name: default
        for name, default in DEFAULTS.items()
        if switches.get(name) == at_first.get(name) and rebuilt.switches.get(name) == default
    }
    return evolve(original.head, switches=switches | unchosen)


def _as_shown(table: Table) -> Table:
    """The table without the count of which bonuses each number holds, which older logs lack."""
    sheets = {id: evolve(as_shown(one.sheet), counted=None, copied=None) for id, one in table.creatures.items()}
    return evolve(table, creatures={id: evolve(one, sheet=sheets[id]) for id, one in table.creatures.items()})


def _first_difference(original: Timeline, rebuilt: Timeline) -> str:
    def after(timeline: Timeline, action: Revision) -> Table:
        return evolve(_as_shown(timeline.table_before(timeline.index(action.place) + 1)), switches={})

    for action in original.between():
        again = rebuilt.actions.get(action.number)
        if again is None or (again.events != action.events and after(rebuilt, again) != after(original, action)):
            record = original.record(action.number)
            why = "a merge has changed it" if record.origin else "a rule or a word has changed since it was entered"
            return f"{_named(record)} would not do what it did, because {why}."
    return "Its lines would give a different table."


def _named(record: StoredRecord) -> str:
    return f"#{record.number} (`{record.line[:_QUOTED_LENGTH]}`)"


def _refuse(reason: str) -> NoReturn:
    hint = "The log itself is fine. To export all of it: dhlog export --format jsonl. To play on a copy: dhlog fork"
    raise Refused("cannot_rebuild", f"A script cannot rebuild this campaign. {reason}", hint) from None
