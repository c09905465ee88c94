"""The shape of play: sessions, scenes, rests, the spotlight and the story."""

from attrs import frozen

from dh_events.events.base import Event


@frozen(repr=False)
class SessionStarted(Event):
    """`implicit` means that play opened it."""

    number: int
    title: str = ""
    implicit: bool = False
    secret: bool = False


@frozen(repr=False)
class SessionNamed(Event):
    """`session start` adopted the session that play had opened."""

    number: int
    title: str = ""
    secret: bool = False


@frozen(repr=False)
class SessionEnded(Event):
    pass


@frozen(repr=False)
class SceneStarted(Event):
    """`budget` is the Fear that a scene of this tension is suggested to spend."""

    title: str = ""
    tension: str | None = None
    budget: tuple[int, ...] = ()
    secret: bool = False


@frozen(repr=False)
class SceneEnded(Event):
    pass


@frozen(repr=False)
class RestTaken(Event):
    """`kind` is what the rest counted as: short, long, extended, or none."""

    kind: str
    interrupted: bool = False


@frozen(repr=False)
class DowntimeTaken(Event):
    who: str
    move: str
    target: str | None = None


@frozen(repr=False)
class SpotlightSwung(Event):
    """`to` is gm or players."""

    to: str
    cause: str
    who: str | None = None


@frozen(repr=False)
class MoveMade(Event):
    """A GM move. `ready` means that its foe is spotlighted and yet to act; `continued` is that foe acting."""

    foes: tuple[str, ...] = ()
    ready: bool = False
    continued: bool = False


@frozen(repr=False)
class RuleSwitched(Event):
    switch: str
    value: str


@frozen(repr=False)
class Overruled(Event):
    """`force` set these refusals aside."""

    codes: tuple[str, ...] = ()


@frozen(repr=False)
class Noted(Event):
    """`kind` is note, ruling, loot or objective. The words are the action's story."""

    kind: str
    who: tuple[str, ...] = ()
    text: str = ""


@frozen(repr=False)
class NpcMet(Event):
    who: str
    name: str
    secret: bool = False


@frozen(repr=False)
class ThreadOpened(Event):
    thread: int
    text: str
    secret: bool = False


@frozen(repr=False)
class ThreadResolved(Event):
    thread: int
