"""The shape of play: sessions, scenes, rests, the spotlight and the story."""

from attrs import frozen

from dh_events.events.base import Event


@frozen
class SessionStarted(Event):
    """`implicit` means that play opened it."""

    number: int
    title: str = ""
    implicit: bool = False
    secret: bool = False


@frozen
class SessionNamed(Event):
    """`session start` adopted the session that play had opened."""

    number: int
    title: str = ""
    secret: bool = False


@frozen
class SessionEnded(Event):
    pass


@frozen
class SceneStarted(Event):
    """`budget` is the Fear that a scene of this tension is suggested to spend."""

    title: str = ""
    tension: str | None = None
    budget: tuple[int, ...] = ()
    secret: bool = False


@frozen
class SceneEnded(Event):
    pass


@frozen
class RestTaken(Event):
    """`kind` is what the rest counted as: short, long, extended, or none."""

    kind: str
    interrupted: bool = False


@frozen
class DowntimeTaken(Event):
    who: str
    move: str
    target: str | None = None


@frozen
class SpotlightSwung(Event):
    """`to` is gm or players."""

    to: str
    cause: str
    who: str | None = None


@frozen
class MoveMade(Event):
    """A GM move. `ready` means that its foe is spotlighted and yet to act; `continued` is that foe acting."""

    foes: tuple[str, ...] = ()
    ready: bool = False
    continued: bool = False


@frozen
class RuleSwitched(Event):
    switch: str
    value: str


@frozen
class Overruled(Event):
    """`force` set these refusals aside."""

    codes: tuple[str, ...] = ()


@frozen
class Noted(Event):
    """`kind` is note, ruling, loot or objective. The words are the action's story."""

    kind: str
    who: tuple[str, ...] = ()
    text: str = ""


@frozen
class NpcMet(Event):
    who: str
    name: str
    secret: bool = False


@frozen
class ThreadOpened(Event):
    thread: int
    text: str
    secret: bool = False


@frozen
class ThreadResolved(Event):
    thread: int
