"""Lines that are only words: scenes, notes, people and places."""

from dh_events.grammar.spelling import typed
from dh_events.speech.scope import NotAFact, Scope


def nothing(scope: Scope) -> list[str]:
    """Story, which changes nothing."""
    raise NotAFact


def _after(scope: Scope, *roles: str) -> str:
    """The fact's text after its last token with one of these roles."""
    tokens = scope.fact.of(*roles)
    if not tokens:
        raise NotAFact
    return scope.text[tokens[-1].end : scope.fact.tokens[-1].end].lstrip(" :,;-–—").strip()


def _with_text(head: str, text: str) -> list[str]:
    return [f"{head}: {text}" if text else head]


def scene(scope: Scope) -> list[str]:
    """A new scene, whose title is the rest of its phrase."""
    return _with_text("scene", _after(scope, "cue").removeprefix("is ").rstrip("."))


def move(scope: Scope) -> list[str]:
    """A GM move."""
    return _with_text("move", _after(scope, "cue"))


def note(scope: Scope) -> list[str]:
    """A note, a clue or an open question."""
    text = _after(scope, "cue")
    if not text:
        raise NotAFact
    return _with_text(scope.fact.kind, text)


def named(scope: Scope) -> list[str]:
    """Somebody who is met, or somewhere that is visited."""
    tokens = [token for token in scope.fact.phrases[0].of("name") if not token.is_("the")]
    name = scope.words(tokens)
    is_typed_with_care = scope.text != scope.text.lower()
    if not name or not scope.fact.of("cue") or (is_typed_with_care and name.islower() and scope.fact.says("meet")):
        raise NotAFact
    about = scope.text[tokens[-1].end : scope.fact.tokens[-1].end].lstrip(" :,;-–—").removeprefix("who ").rstrip(".")
    return _with_text(f"{scope.fact.kind} {typed(name.title() if name.islower() else name)}", about)
