"""Sessions and scenes."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, bare_number, one_word, read
from dh_events.language.reader import Reader
from dh_events.rules import boundaries, pools
from dh_events.rules.draft import Draft
from dh_events.state import Table
from dh_events.verbs.verb import Intent, SetUp, Verb, intent


@intent("session")
class StartSession(SetUp):
    number: int | None = None
    clears: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        table, said = draft.table, draft.said
        adopts = table.session_implicit
        if self.number is not None and self.number < table.session + (not adopts):
            message = f"The campaign has already reached session {table.session}."
            draft.object("session_number", "", message, "Leave the number out to take the next.")
        if adopts:
            draft.emit(e.SessionNamed(table.session if self.number is None else self.number, said.story, said.secret))
            return
        if table.session_open:
            boundaries.end_session(draft, self.clears)
        number = table.session + 1 if self.number is None else self.number
        boundaries.start_session(draft, e.SessionStarted(number, said.story, secret=said.secret))


@intent("session end")
class EndSession(SetUp):
    clears: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        if draft.table.session_open:
            boundaries.end_session(draft, self.clears)
        else:
            draft.object("no_session", "", "No session is open.", "To open one: session start", forceable=False)


@intent("scene")
class StartScene(Intent):
    tension: str | None = None
    clears: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        boundaries.end_scene(draft, self.clears)
        budget = boundaries.TENSIONS.get(self.tension or "", ())
        draft.emit(e.SceneStarted(draft.said.story, self.tension, budget, draft.said.secret))
        pools.refill_spotlight_tokens(draft)


@intent("scene end")
class EndScene(Intent):
    clears: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        boundaries.end_scene(draft, self.clears)
        if not any(isinstance(event, e.SceneEnded) for event in draft.events):
            draft.emit(e.SceneEnded())


def _finished(table: Table) -> tuple[str, ...]:
    foes = [foe.id for foe in table.of_kind("foe") if foe.gone]
    return (*foes, *(countdown.id for countdown in table.countdowns.values() if countdown.done))


def _session(line: Reader) -> Intent:
    if line.keyword("start", "end") == "end":
        read(line)
        return EndSession(_finished(line.table))
    return StartSession(read(line, Grammar(patterns=[bare_number("number")])).get("number"), _finished(line.table))


def _scene(line: Reader) -> Intent:
    if line.accept("end"):
        read(line)
        return EndScene(_finished(line.table))
    line.accept("tension")
    found = read(line, Grammar(one_word("tension", *boundaries.TENSIONS)))
    return StartScene(found.get("tension"), _finished(line.table))


SESSION = Verb(
    "session",
    _session,
    "Starts or ends a session. Play opens one by itself, which `session start` then adopts.",
    ("session start: The Tower", "session start 12  # for a campaign joined midway", "session end"),
    told=True,
)
SCENE = Verb(
    "scene",
    _scene,
    "Starts a scene, and clears away defeated foes and finished countdowns.",
    (
        "scene: The climb",
        "scene major: The belfry  # tension: incidental, minor, standard, major, climactic",
        "scene end",
    ),
    told=True,
)
