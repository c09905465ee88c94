"""Applies stored events to a table without building them, which would be most of a full replay's time."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import NOTHING, fields

from dh_events import events as e
from dh_events.errors import newer
from dh_events.events.base import EVENTS, tag_of
from dh_events.plain_data import TAG, Plain
from dh_events.state import Table
from dh_events.state.evolve import APPLY, TOLD
from dh_events.store import codec
from dh_events.store.lazy_sheet import ShelvedSheet

# The commonest events. Applying one only reads its fields, and no table keeps it, so a stand-in does as well.
_ONLY_READ = (
    e.Attacked,
    e.DualityRolled,
    e.FearGained,
    e.FearSpent,
    e.MoveMade,
    e.Removed,
    e.SpotlightSwung,
    e.StatusChanged,
    e.TrackChanged,
)
_TOLD_TAGS = frozenset(tag for tag, kind in EVENTS.items() if kind in TOLD)


def _stand_in(kind: type[e.Event]) -> Any:
    """An object that reads as this kind of event, once its `__dict__` is a stored one."""
    defaults = {field.name: field.default for field in fields(kind) if field.default is not NOTHING}
    return type(kind.__name__, (), defaults)()


def _added(sheet: Plain, **rest: Any) -> e.CreatureAdded:
    """Most foes are gone before anybody looks at their sheets."""
    return e.CreatureAdded(sheet=ShelvedSheet.of(sheet), **rest)


class PlainFold:
    """Folds stored events into one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._only_read = {
            tag: (APPLY[kind], _stand_in(kind), {TAG, *(field.name for field in fields(kind))}.issuperset)
            for tag, kind in EVENTS.items()
            if kind in _ONLY_READ
        }
        self._builders: dict[str, Callable[..., e.Event]] = {tag: codec.builder(kind) for tag, kind in EVENTS.items()}
        self._builders[tag_of(e.CreatureAdded)] = _added

    def take(self, events: Iterable[Plain]) -> None:
        """Applies each in turn. One that is only told is passed over."""
        table, only_read = self._table, self._only_read
        for event in events:
            tag = event[TAG]
            if tag in only_read:
                apply, stand_in, knows = only_read[tag]
                if knows(event):
                    stand_in.__dict__ = event
                    apply(table, stand_in)
                    continue
            if tag not in _TOLD_TAGS:
                self._build_and_apply(event)
        for creature in table.creatures.values():
            if isinstance(creature.sheet, ShelvedSheet):
                creature.sheet = creature.sheet.decoded()

    def _build_and_apply(self, event: Plain) -> None:
        tag = event.pop(TAG)
        if tag not in self._builders:
            raise newer(f"an event tagged `{tag}`")
        built = self._builders[tag](**event)
        APPLY[type(built)](self._table, built)
