"""The words that a correction takes away from the players, by making them secret, rewording them or striking them."""

import re
from typing import NamedTuple

from dh_cli.discord_bot.messages import safe
from dh_events.events import ThreadOpened
from dh_events.events.ids import Id
from dh_events.history.compare import Comparison
from dh_events.state import Table
from dh_projections.lens import lens_for
from dh_projections.narration.action_summary import tell
from dh_projections.steps import Step, step_from


class Withdrawn(NamedTuple):
    """The numbers of the lines that lost words, and each name that is gone with the line that first gave it."""

    lines: set[int]
    names: dict[str, int]

    def is_named_in(self, text: str, as_of: int) -> bool:
        """Whether a message, written when this was the latest line, holds one of the names."""
        spellings = (form for name, since in self.names.items() if since <= as_of for form in (name, safe(name)))
        return any(re.search(rf"(?<!\w){re.escape(form)}(?!\w)", text, re.IGNORECASE) for form in spellings)


def withdrawn_by(comparison: Comparison) -> Withdrawn:
    """What the players could read before this record, and cannot after it."""
    withdrawn = Withdrawn(set(), {})
    for old, new, old_table, new_table in comparison.differences:
        if old is None or not old.stands:
            continue
        was, now = step_from(old_table, old), step_from(new_table, new)
        kept = _known(was.before).keys() | _known(now.after).keys()
        names = [name for id, name in _known(was.after).items() if id not in kept]
        withdrawn.names.update(dict.fromkeys(names, old.number))
        if names or _is_now_hidden(was, now):
            withdrawn.lines.update(part.number for part in old.parts())
        stories = dict(_stories(was) - _stories(now))
        withdrawn.lines.update(stories)
        # A thread is called by its words, which the line that resolves it repeats.
        if was.holds(ThreadOpened) and old.number in stories:
            withdrawn.names[stories[old.number]] = old.number
    return withdrawn


def _known(table: Table) -> dict[Id, str]:
    lens = lens_for("players")
    ids = (*table.creatures, *table.countdowns, *table.npcs)
    return {id: lens.name(id, table) for id in ids if lens.sees(id, table)}


def _stories(step: Step) -> set[tuple[int, str]]:
    return {(part.number, part.said.story) for part in lens_for("players").told_parts(step)}


def _is_now_hidden(was: Step, now: Step) -> bool:
    lens = lens_for("players")
    before, after = tell(was, lens), tell(now, lens)
    if not now.action.stands or before == after:
        return False
    return not after.headline or (now.action.said.secret and not was.action.said.secret)
