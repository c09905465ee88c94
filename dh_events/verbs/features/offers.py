"""`mute` and `unmute`: whether a feature is offered when something sets it off."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Kind
from dh_events.grammar import names
from dh_events.grammar.phrases import read
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.rules import items, pools
from dh_events.rules.draft import Draft
from dh_events.state import Creature, Table
from dh_events.state.tracks import MUTED
from dh_events.verbs.verb import Choosers, SetUp, Verb, intent


@intent("mute")
class Mute(SetUp):
    """A feature is no longer offered, or with `muted` false, is again."""

    who: Id
    name: str
    muted: bool = True

    def decide(self, draft: Draft) -> None:
        """Marks it so."""
        for owner in draft.present([self.who]):
            track = MUTED + self.name
            if self.name not in _features_of(draft.table, owner):
                message = f"{owner.name} has no feature called {self.name}."
                draft.object("absent", f"{owner.id} {self.name}", message, forceable=False)
            if bool(owner.value(track)) == self.muted:
                message = f"{owner.name}'s {self.name} is {'muted already' if self.muted else 'not muted'}."
                draft.object("said_twice", f"{owner.id} {self.name}", message, forceable=False)
            pools.change(draft, owner, track, amount=self.muted - owner.value(track), cause=Cause.FEATURE)

    def acts_for(self) -> Choosers:
        """Its owner."""
        return {self.who}


def _features_of(table: Table, owner: Creature) -> list[str]:
    return [*(feature.name for feature in owner.sheet.features or ()), *items.held_by(table, owner.id)]


def _read_mute(reader: Reader) -> Mute:
    owner = reader.table.creatures[reader.subject(*CREATURES, Kind.ENVIRONMENT)]
    known = _features_of(reader.table, owner)
    name = reader.one_of(names.themselves(known), f"feature of {owner.name}", "`sheet NAME` lists them.")
    read(reader)
    return Mute(owner.id, name, muted=reader.verb == "mute")


MUTE = Verb(
    "mute",
    _read_mute,
    "Stops a feature being offered. It can still be used, and what is certain still happens.",
    ("mute rune ward",),
)
UNMUTE = Verb("unmute", _read_mute, "Has a muted feature offered again.", ("unmute rune spark",))
