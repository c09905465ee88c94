"""`fight`: where one starts and ends, within a scene."""

from dh_events.events import FightEnded, FightStarted
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar.phrases import read
from dh_events.grammar.reader import Reader
from dh_events.rules import boundaries, spotlight
from dh_events.rules.draft import Draft
from dh_events.verbs.verb import Intent, Verb, intent


@intent("fight")
class StartFight(Intent):
    """A fight breaks out."""

    def decide(self, draft: Draft) -> None:
        """Starts it. The game has no initiative, so the spotlight stays where it is."""
        if draft.table.fighting:
            draft.object("fighting", "", "A fight is already under way.")
        draft.emit(FightStarted())


@intent("fight end")
class EndFight(Intent):
    """The fight ends, and the defeated foes in `clears` go with it."""

    clears: tuple[Id, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Ends it, even one that was never started."""
        spotlight.end_gm_turn(draft, "fight")
        draft.emit(FightEnded())
        boundaries.settle_down(draft)
        boundaries.clear_away(draft, self.clears, cause="fight")


def _read_fight(reader: Reader) -> Intent:
    is_starting = reader.keyword("start", "end") == "start"
    read(reader)
    if is_starting:
        return StartFight()
    return EndFight(tuple(foe.id for foe in reader.table.of_kind(Kind.FOE) if foe.gone))


FIGHT = Verb(
    "fight",
    _read_fight,
    "Starts or ends a fight. Its end hands the spotlight to the players, and clears away defeated foes.",
    ("fight start: an ambush at the ford", "fight end"),
    told=True,
)
