"""Sessions and scenes."""

from dh_events.events import SceneEnded, SceneStarted, SessionNamed, SessionStarted
from dh_events.events.ids import Id
from dh_events.events.vocabulary import (
    Kind,
)
from dh_events.grammar.phrases import Grammar, bare_number, flag, one_word, read
from dh_events.grammar.reader import Reader
from dh_events.remedies import Fix, Remedy
from dh_events.rules import boundaries, pools
from dh_events.rules.draft import Draft
from dh_events.state import Table
from dh_events.verbs.story.notes import Prepare
from dh_events.verbs.verb import Intent, SetUp, Verb, intent


@intent("session")
class StartSession(SetUp):
    """A session starts. `clears` are the finished foes and countdowns that go with the last one."""

    number: int | None = None
    clears: tuple[Id, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Adopts a session that play opened, or ends any that is open and starts the next."""
        table, said = draft.table, draft.said
        adopts = table.session_implicit
        next_number = table.session if adopts else table.session + 1
        number = next_number if self.number is None else self.number
        if number < next_number:
            message = f"The campaign has already reached session {table.session}."
            draft.object("session_number", "", message, Remedy(Fix.LEAVE_OUT_NUMBER))
        if adopts:
            draft.emit(SessionNamed(number, said.story, said.secret))
            return
        if table.session_open:
            boundaries.end_session(draft, self.clears)
        boundaries.start_session(draft, SessionStarted(number, said.story, secret=said.secret))


@intent("session end")
class EndSession(SetUp):
    """The session ends, and the foes and countdowns in `clears` go with it."""

    clears: tuple[Id, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Ends it."""
        if draft.table.session_open:
            boundaries.end_session(draft, self.clears)
        else:
            draft.object("no_session", "", "No session is open.", Remedy(Fix.START_SESSION), forceable=False)


@intent("scene")
class StartScene(Intent):
    """A scene starts. `clears` are the finished foes and countdowns that go with the last one."""

    tension: str | None = None
    clears: tuple[Id, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Ends the last scene, and starts this one."""
        boundaries.end_scene(draft, self.clears)
        budget = boundaries.TENSIONS.get(self.tension or "", ())
        draft.emit(SceneStarted(draft.said.story, self.tension, budget, draft.said.secret))
        pools.refill_spotlight_tokens(draft)


@intent("scene end")
class EndScene(Intent):
    """The scene ends, and the foes and countdowns in `clears` go with it."""

    clears: tuple[Id, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Ends it, even one that was never started."""
        boundaries.end_scene(draft, self.clears)
        if not any(isinstance(event, SceneEnded) for event in draft.events):
            draft.emit(SceneEnded())


def _finished(table: Table) -> tuple[Id, ...]:
    foes = [foe.id for foe in table.of_kind(Kind.FOE) if foe.gone]
    return (*foes, *(countdown.id for countdown in table.countdowns.values() if countdown.done))


def _read_session(reader: Reader) -> Intent:
    if reader.keyword("start", "end") == "end":
        read(reader)
        return EndSession(_finished(reader.table))
    slots = read(reader, Grammar(patterns=[bare_number("number")]))
    return StartSession(slots.get("number"), _finished(reader.table))


def _read_scene(reader: Reader) -> Intent:
    if reader.accept("end"):
        read(reader)
        return EndScene(_finished(reader.table))
    reader.accept("tension")
    slots = read(reader, Grammar({**one_word("tension", *boundaries.TENSIONS), "prep": flag("prep")}))
    if "prep" in slots:
        reader.story("scene prep: The belfry")
        return Prepare("scene")
    return StartScene(slots.get("tension"), _finished(reader.table))


SESSION = Verb(
    "session",
    _read_session,
    "Starts or ends a session. Play opens one by itself, which `session start` then adopts.",
    ("session start: The Tower", "session start 12  # for a campaign joined midway", "session end"),
    told=True,
)
SCENE = Verb(
    "scene",
    _read_scene,
    "Starts a scene, and clears away defeated foes and finished countdowns.",
    (
        "scene: The climb",
        "scene major: The belfry  # tension: incidental, minor, standard, major, climactic",
        "scene end",
    ),
    told=True,
)
