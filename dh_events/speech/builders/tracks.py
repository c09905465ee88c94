"""Hope, Fear, Stress, HP, armor and gold. What the engine has already counted is not counted again."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Kind, Track
from dh_events.grammar.spelling import typed
from dh_events.speech.builders import session
from dh_events.speech.checks import counts_things, is_of_sort
from dh_events.speech.facts import Fact
from dh_events.speech.scope import ANYBODY, FOES, PARTY, NotAFact, Scope, amount_of
from dh_events.speech.tokens import Anchor, Token

_MONEY = ("handful", "bag", "chest", "coin", "gold")

_TRACKS = ("hope", "fear", "stress", "hp", "armor", "scar", *_MONEY)

# The exact verbs that each verb as said may come to, for: Hope, Fear, Stress, HP, armor, and gold or a scar.
_VERBS = {
    "mark": ("gain", "gain", "mark", "mark", "mark", "gain"),
    "clear": ("gain", "spend", "clear", "clear", "clear", "gain"),
    "gain": ("gain", "gain", "mark", "clear", "clear", "gain"),
    "spend": ("spend", "spend", "mark", "mark", "mark", "spend"),
    "lose": ("lose", "spend", "clear mark", "mark", "mark", "lose"),
    "+": ("gain", "gain", "mark", "clear mark", "mark clear", "gain"),
    "-": ("lose", "spend", "clear", "mark", "mark", "spend"),
    "bare": ("spend gain", "spend gain", "mark", "mark", "mark", "gain spend"),
}

_UPWARDS = ("gain", "mark")


class Amount(NamedTuple):
    """So much of a track. `token` is its number, if one was said."""

    track: str
    token: Token | None

    @property
    def size(self) -> int:
        """How much, where no number means one."""
        size = amount_of(self.token) if self.token else 1
        return 1 if size is None else size


def _track_of(token: Token) -> str | None:
    if token.word == "str":
        return "stress"
    return next((track for track in _TRACKS if token.is_(track)), None)


def _amounts(fact: Fact) -> list[Amount]:
    """Each track with the number beside it."""
    amounts: list[Amount] = []
    waiting: Token | None = None
    for token in fact.of("amount", "track"):
        track = _track_of(token) if token.role == "track" else None
        after = [one for one in fact.tokens if one.start >= token.end][:2]
        if track in (Track.HOPE, Track.FEAR) and after and after[0].word == "of" and not (waiting and waiting.values):
            continue
        if (
            len(after) == 2
            and after[0].word == "of"
            and track in _MONEY
            and not after[1].is_(*_MONEY, "it", "his", "her", "the", "their", "silver")
        ):
            waiting = None
            continue
        if track == "gold" and amounts and amounts[-1].track in _MONEY and not waiting:
            continue
        if track:
            amounts.append(Amount(track, waiting))
            waiting = None
        elif (
            token.role == "amount"
            and amounts
            and not (amounts[-1].token and amounts[-1].token.values)
            and not _leads(fact, token)
        ):
            amounts[-1] = amounts[-1]._replace(token=token)
        elif token.role == "amount":
            waiting = token
    return amounts or ([Amount("hp", waiting)] if waiting and fact.says("heal", "patch", "bandage") else [])


def _leads(fact: Fact, amount: Token) -> bool:
    later = [token.role for token in fact.of("amount", "track") if token.start > amount.start]
    return later.count("track") > later.count("amount")


def _moved(events: Sequence[e.Event], track: str, ids: Sequence[Id], *, is_up: bool) -> Iterator[int]:
    """How far each of these events moved a track that way, with whatever did not fit."""
    for event in events:
        if isinstance(event, e.TrackChanged) and event.track == track and (not ids or event.who in ids):
            is_hand_made = event.cause in (
                Cause.MARKED,
                Cause.CLEARED,
                Cause.GAINED,
                Cause.LOST,
                Cause.SPENT,
                Cause.SET,
                Cause.START,
            )
            if not is_hand_made and (event.amount >= 0) == is_up:
                yield abs(event.amount) + event.lost
        elif track == Track.FEAR and isinstance(event, e.FearGained if is_up else e.FearSpent):
            assert isinstance(event, e.FearGained | e.FearSpent)
            yield from [event.amount + event.lost] if event.cause not in (Cause.GAINED, Cause.COMPLICATION) else []


def _is_counted(scope: Scope, amount: Amount, verbs: Sequence[str]) -> bool:
    """Whether the rest of the line brings this about by itself. One that it has just done gets a doubt."""
    fact = scope.fact
    named = scope.explicit(fact.of("who", "whom"), ANYBODY) if amount.track != Track.FEAR else ()
    is_a_foes_move = any(isinstance(event, e.MoveMade) for event in scope.caused)
    if amount.track == Track.FEAR and "spend" in verbs and amount.size == 1 and is_a_foes_move:
        return True
    if fact.says("another", "extra", "additional", "more") and amount.track != Track.FEAR:
        return False
    for verb in verbs if (amount.track, fact.kind) != (Track.HOPE, "lose") else ():
        moved = list(_moved(scope.caused, amount.track, named, is_up=verb in _UPWARDS))
        if amount.size in (*moved, sum(moved)) and not fact.says("another", "extra"):
            return True
        if moved and (amount.track != Track.HOPE or verb != "gain"):
            return scope.either(f"The engine makes that {moved[-1]}. Is this on top?", {"No": True, "On top": False})
    last = next(iter(scope.situation.earlier()), None) if not scope.earlier else None
    is_its_echo = last and amount.size in _moved(last.events, amount.track, named, is_up=verbs[0] in _UPWARDS)
    if last and last.said.intent["t"] == "unsorted" and amount.token and amount.token.is_("that", "the"):
        scope.doubt(f"#{last.number} is unsorted, and may count that already.")
    is_about_that = fact.says("that") and fact.says("from", "for")
    has_a_cause = (
        not is_about_that and fact.says("another", "extra", "more", "from", "to", "because", "+N", "-N")
    ) or bool(scope.later)
    if (
        last
        and is_its_echo
        and not has_a_cause
        and verbs[0] != "spend"
        and last.said.intent["t"] not in ("rest", "downtime")
    ):
        scope.notes.append(f"That was counted in #{last.number}. For one more, say `another`.")
        if not is_about_that and (amount.token is None or not amount.token.is_("that", "the")):
            return scope.either(f"That was counted in #{last.number}. Is it one more?", {"One more": False})
        return True
    return False


def change(scope: Scope) -> list[str]:
    """A track goes up or down."""
    fact, lines = scope.fact, []
    amounts = _amounts(fact)
    if (
        not amounts
        and any(token.word.isdigit() and not counts_things(token, fact) for token in fact.of("amount"))
        and not scope.caused
    ):
        scope.lacks("Of what?")
    if fact.kind == "clear" and session.is_downtime(scope):
        return session.downtime(scope)
    if not amounts and not scope.caused:
        raise NotAFact
    if len(amounts) > 1 and sum(fact.says(verb) for verb in ("mark", "clear", "gain", "spend", "lose")) > 1:
        scope.doubt("Which of those goes up, and which down?")
    if amounts and amounts[0].track in _MONEY and _is_paid_out(scope):
        fact = scope.fact = Fact("spend", fact.phrases)
        scope.subjects = scope.referents(fact.of("who", "by"), (Kind.PC,))
    for amount in amounts:
        token = amount.token
        is_minus = token is not None and (token.key == "-N" or fact.says("minus"))
        sign = "-" if is_minus else "+" if token and (token.key == "+N" or fact.says("plus")) else "bare"
        said = "clear" if fact.says("back") and fact.kind == "gain" else sign if fact.kind == "bare" else fact.kind
        said = "lose" if said == "bare" and fact.says("cost") and amount.track != Track.STRESS else said
        verbs = _VERBS[said][min(_TRACKS.index(amount.track), 5)].split()
        if amount.track == Track.FEAR and said == "bare" and scope.later:
            verbs = ["spend"]
        follows_a_feature = said == "bare" and any(isinstance(event, e.FeatureUsed) for event in scope.caused)
        is_got = fact.says("each", "pay", "give", "hand", "reward", "+N") or any(
            is_of_sort(one, "gains", "pockets") for one in fact.tokens
        )
        if (
            amount.track in _MONEY
            and said == "gain"
            and fact.says("for")
            and scope.named(fact.of("who"), PARTY)
            and not is_got
        ):
            verbs = ["spend", "gain"]
        if amount.track == Track.HP and follows_a_feature and fact.says("mend", "heal", "clear"):
            verbs = ["clear"]
        if _is_counted(scope, amount, [*verbs, "clear"] if follows_a_feature else verbs):
            continue
        verb = scope.one_of("Which way?", verbs)
        foes = [
            id
            for one in scope.later[:1]
            if one.kind == "story"
            for token in scope.named(one.tokens, FOES)
            for id in token.names[Anchor.FOE]
        ]
        held = [
            (one, under.name) for one in scope.table.creatures.values() if one.id in foes for under in one.conditions
        ]
        if (amount.track, verb) == (Track.FEAR, "spend") and held:
            ending = f"clear {typed(held[0][0].name)} {typed(held[0][1])} cost {amount.size} fear"
            if scope.one_of(f"Does that end {held[0][1].title()}?", ["Yes", "No"]) == "Yes":
                return [ending]
        size = "all" if token and token.is_("all") else str(amount.size)
        names = "" if amount.track == Track.FEAR else f" {scope.spelt(_owners(scope, amount))}"
        givers = scope.explicit(fact.of("by") or (fact.of("who") if fact.of("whom") else []), (Kind.PC,))
        is_handed_over = amount.track in _MONEY or (fact.says("his", "her") and fact.says("of"))
        if is_handed_over and len(givers) == 1 and scope.named(fact.of("whom"), PARTY) and givers != scope.subjects:
            lines.append(f"spend {scope.spelt(givers)} {size} {amount.track}")
            verb = "gain"
        lines.append(f"{verb}{names} {size} {amount.track}")
        bought = re.search(r"(?i)\b(?:buys|bought) ((?:an?|some|two) .+?),? for\b", scope.words(fact.tokens))
        if bought and verb == "spend" and not re.search(r"(?i)\b(round|drink|room|passage|meal|ticket)", bought[1]):
            lines.append(f"loot{names}: {bought[1]}")
    return lines


def _is_paid_out(scope: Scope) -> bool:
    """Whether money leaves the party, though no verb of its own phrase says `spend`."""
    fact, before = scope.fact, scope.earlier[-1] if scope.earlier else None
    if fact.kind not in ("gain", "bare") or fact.says("+N", "each", "get", "be", "them", "everyone", "party"):
        return False
    is_a_price = before is not None and (before.says("buy") or before.tokens[-1].is_("pay", "spend", "lose"))
    is_given = fact.says("give", "pay", "hand", "tip") and not scope.named(fact.of("whom"), PARTY)
    has_a_giver = bool(scope.named(fact.of("who", "by"), PARTY)) or not fact.of("whom") or fact.says("tip")
    return is_a_price or (is_given and has_a_giver)


def _owners(scope: Scope, amount: Amount) -> tuple[Id, ...]:
    fact = scope.fact
    kinds = ANYBODY if amount.track in (Track.HP, Track.STRESS) else (Kind.PC,)
    tokens = (
        fact.of("who")
        if scope.explicit(fact.of("who"), kinds) and not scope.named(fact.of("whom"), kinds)
        else fact.of("whom") or fact.of("who")
    )
    tokens = tokens or [
        token for token in fact.tokens if token.is_("everyone", "party", "all") and token.role != "amount"
    ]
    if scope.subjects:
        return scope.subjects
    is_for_all = fact.says("each") or any(token.is_("they", "them") for token in tokens)
    if amount.track in _MONEY and is_for_all and not scope.named(tokens, PARTY):
        return tuple(pc.id for pc in scope.table.party)
    if scope.named(tokens, ANYBODY) and not scope.named(tokens, kinds):
        raise NotAFact
    if fact.says("each") and fact.says("of") and not scope.named(tokens, kinds) and not fact.says("them"):
        return tuple(pc.id for pc in scope.table.party)
    if fact.says("each", "both") and not tokens:
        tokens = [token for token in fact.tokens if token.is_("both")] or [Token("each", "they")]
    # After a foe's blow, a bare `marks 2 Stress` is about whoever it struck.
    was_struck = any(isinstance(event, e.D20Rolled | e.MoveMade) for event in scope.caused)
    is_healed = fact.kind == "clear" and any(isinstance(event, e.FeatureUsed) for event in scope.caused)
    scope.subjects = scope.referents(tokens, kinds, prefer_object=was_struck or is_healed or bool(fact.of("whom")))
    return scope.subjects


def overrule(scope: Scope) -> list[str]:
    """A track is said to stand at a number."""
    fact, lines = scope.fact, []
    for amount in _amounts(fact):
        token, track = amount.token, amount.track
        if token is None or (amount_of(token) is None and not token.is_("no", "out", "full", "max")):
            raise NotAFact
        size = 0 if token.is_("no", "out") else amount.size
        if track == Track.FEAR:
            lines.append(f"set fear {size}")
            continue
        owners = _owners(scope, amount)
        if len(owners) == 1 and not fact.says("i", "should") and any(one.word == "have" for one in fact.tokens):
            lines.append(f"gain {scope.spelt(owners)} {size} {track}")
            continue
        size = (scope.creature(owners[0]).slots(track) or 0) if token.is_("full", "max") else size
        measure = _measure(scope, amount) if track in (Track.HP, Track.STRESS, Track.ARMOR) else ""
        now = [scope.creature(id) for id in owners]
        values = {(one.slots(track) or 0) - one.value(track) if measure == " left" else one.value(track) for one in now}
        if (
            scope.caused
            and values != {size}
            and track not in _MONEY
            and any(_moved(scope.caused, track, owners, is_up=True))
        ):
            scope.doubt(f"The engine makes that {min(values)}. Set it to {size}?")
        if not scope.caused or values != {size}:
            lines.append(f"set {scope.spelt(owners)} {track}{measure} {size}")
    if not _amounts(fact):
        raise NotAFact
    return lines


def _measure(scope: Scope, amount: Amount) -> str:
    fact = scope.fact
    if fact.says("marked") or (amount.track == Track.STRESS and not fact.says("left", "remaining")):
        return " marked"
    if fact.says("left", "remaining", "down", "last", "full", "max") or (
        amount.track == Track.HP and fact.says("at", "on")
    ):
        return " left"
    return scope.either(f"{amount.size} left, or {amount.size} marked?", {"Marked": " marked", "Left": " left"})
