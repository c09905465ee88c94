"""Finds an old action from a description of it, in any session."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.history.records import Revision
from dh_events.speech.scope import ANYBODY, Scope
from dh_events.speech.tokens import Anchor, Token

# With nothing to go by, `that` reaches back over this many actions.
_JUST_NOW = 4
_MOST_OFFERED = 3
_BEFORE_THIS_SESSION = ("session", "week")


def _within(scope: Scope) -> Iterator[Revision]:
    """The actions of the session that the fact speaks of, latest first."""
    fact, table = scope.fact, scope.table
    goes_back = fact.says(*_BEFORE_THIS_SESSION) and fact.says("last", "previous") and table.session_open
    wanted, session = fact.number("session") or table.session - goes_back, table.session
    for action in scope.situation.past():
        if session == wanted:
            yield action
        if any(isinstance(event, e.SessionStarted) for event in action.events):
            session -= 1
        if session < wanted:
            return


def _ids(tokens: Sequence[Token]) -> set[str]:
    return {id for token in tokens for anchor in (Anchor.PC, Anchor.FOE) for id in token.names.get(anchor, ())}


def _is_called(action: Revision, token: Token) -> bool:
    """Whether a word that is no name at the table now is in an action's line, as a foe's who has since left is."""
    return token.word[:4] in action.said.line.casefold()


def _fits(scope: Scope, action: Revision) -> bool:
    fact, events = scope.fact, action.events
    doers = {getattr(event, "who", None) for event in events if not isinstance(event, e.DamageTaken | e.TrackChanged)}
    doers = doers - {None} or {getattr(event, "who", None) for event in events}
    victims = {getattr(event, "target", None) for event in events}
    victims |= {event.who for event in events if isinstance(event, e.DamageTaken)}
    used = {event.name for event in events if isinstance(event, e.FeatureUsed)}
    for roles, ids in ((("who", "by") if fact.kind != "armor" else ("by",), doers), (("whom",), victims)):
        named = _ids(fact.of(*roles))
        unknown = [token for token in fact.of(*roles) if not token.names and len(token.word) > 4]
        if (named and named.isdisjoint(ids)) or not all(_is_called(action, token) for token in unknown):
            return False
    for token in fact.of("feature"):
        names = {name for names in token.names.values() for name in names}
        if names.isdisjoint(used) and not any(token.word in text.casefold() for text in (*used, action.said.story)):
            return False
    return True


def described(scope: Scope, suits: Callable[[Revision], bool]) -> Revision:
    """The action that the fact describes, among those that `suits` accepts."""
    fact = scope.fact
    if number := fact.number("number"):
        numbered = (action for action in scope.situation.past() if action.number == number)
        return next(numbered, None) or scope.lacks(f"No action stands as #{number}.")
    is_described = bool(scope.named(fact.of("who", "whom", "by"), ANYBODY) or fact.of("feature", "wrong", "whom"))
    is_distant = fact.says("earlier", "ago", "before", "back", "first", *_BEFORE_THIS_SESSION)
    last = next(iter(scope.situation.past()), None)
    if last and last.said.intent["t"] == "unsorted" and not is_described and not is_distant:
        scope.lacks(f"#{last.number} is still unsorted. If that is what you mean, sort it.")
    actions: Iterator[Revision] = (one for one in _within(scope) if one.said.intent["t"] not in ("note", "unsorted"))
    if not is_described and not is_distant:
        actions = islice(actions, _JUST_NOW)
    fitting = (action for action in actions if suits(action) and _fits(scope, action))
    if fact.says("first"):
        return ([*fitting] or scope.lacks("No action fits that."))[-1]
    found = list(islice(fitting, _MOST_OFFERED if is_distant else 1))
    if not found:
        scope.lacks("No action fits that. `history` gives each one's number, for `amend`.")
    if len(found) == 1:
        return found[0]
    return scope.either("Which one?", {f"#{action.number}": action for action in found})


def described_hit(scope: Scope, ids: Sequence[Id]) -> tuple[Id, int]:
    """A PC who marked no armor against a hit that the fact describes, and that action's number."""

    def unarmored(action: Revision) -> list[Id]:
        hits = (event for event in action.events if isinstance(event, e.DamageTaken) and event.hp and not event.armor)
        party = ids or [pc.id for pc in scope.table.party]
        return [hit.who for hit in hits if hit.who in party]

    action = described(scope, lambda action: bool(unarmored(action)))
    hurt = unarmored(action)
    return hurt[0] if len(hurt) == 1 else scope.which("Whose armor?", hurt), action.number
