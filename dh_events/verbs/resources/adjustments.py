"""`spend`, `gain`, `lose`, `mark` and `clear`. `adjusting` says what they do."""

from dh_events.events.ids import ActionNumber
from dh_events.events.vocabulary import Cause, Kind, Track
from dh_events.grammar import names
from dh_events.grammar.phrases import Grammar, Phrase, Slots, bare_number, flag, read
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.grammar.spelling import typed
from dh_events.rules.conditions import STANDARD_CONDITIONS
from dh_events.rules.pools import track_name
from dh_events.rules.pools.money import MONEY
from dh_events.state import MARKED
from dh_events.state.offers import hit_awaiting_armor
from dh_events.state.tracks import TOKEN
from dh_events.verbs.follow_ups.hits import MarkArmor
from dh_events.verbs.follow_ups.hosts import open_actions
from dh_events.verbs.phrases import shared
from dh_events.verbs.phrases import tracks as track_phrases
from dh_events.verbs.resources.adjust_intent import Adjust, Adjustment, Amount
from dh_events.verbs.verb import Intent, Verb

_PURCHASES = {
    "complication": Cause.COMPLICATION,
    "feature": Cause.FEATURE,
    "effect": Cause.ENDING_AN_EFFECT,
    "exp": Cause.EXPERIENCE,
}
# How the tracks that go with each verb start.
_TRACKS_OF = {
    Adjustment.SPEND: (Track.FEAR, Track.HOPE, *MARKED, MONEY, TOKEN),
    Adjustment.GAIN: (Track.FEAR, Track.HOPE, MONEY, Track.SCARS, TOKEN),
    Adjustment.LOSE: (Track.FEAR, Track.HOPE, MONEY, Track.SCARS, TOKEN),
    Adjustment.MARK: MARKED,
    Adjustment.CLEAR: (*MARKED, Track.SCARS, TOKEN),
}


def _condition(reader: Reader) -> Slot | None:
    """A standard condition, or one that those named so far are under."""
    named = [reader.table.creatures[id] for id in (*reader.named, *reader.grouped)] or reader.table.party
    held = {condition.name for creature in named for condition in creature.conditions}
    is_a_creature = reader.word and reader.whole_name() and reader.word.text.casefold() not in held
    if is_a_creature or reader.at == 1:
        return None
    name = reader.maybe_one_of(names.themselves(sorted({*held, *STANDARD_CONDITIONS})))
    return Slot("conditions", name, many=True) if name else None


def _dice(reader: Reader) -> Slot | None:
    """An amount that is rolled, such as `1d4+1`."""
    is_dice = reader.key[:1].isdigit() and shared.DIE.match(reader.key)
    return Slot("amounts", shared.dice_formula(reader), many=True) if is_dice else None


_KEYWORDS: dict[str, Phrase] = {
    **track_phrases.KEYWORDS,
    **shared.COST,
    "all": flag("amounts", None, many=True),
    "dice": lambda reader: Slot("dice", reader.faces()),
    "for": lambda reader: Slot("bought", _PURCHASES[reader.keyword(*_PURCHASES)]),
    "from": lambda reader: Slot("source", reader.name(*CREATURES, Kind.ENVIRONMENT)),
}
_GRAMMAR = Grammar(_KEYWORDS, [bare_number("amounts", many=True), _dice, track_phrases.OWNERS])
_CLEARING = Grammar(_KEYWORDS, [bare_number("amounts", many=True), _dice, _condition, track_phrases.OWNERS])


def _read_adjustment(reader: Reader) -> Intent:
    verb = Adjustment(reader.verb)
    slots = read(reader, _CLEARING if verb is Adjustment.CLEAR else _GRAMMAR, first=track_phrases.first_owner)
    adjust = Adjust(
        verb=verb,
        amounts=_amounts(reader, slots, verb),
        targets=slots.flat("targets"),
        conditions=slots.many("conditions"),
        source=slots.get("source"),
        dice=slots.get("dice", ()),
        bought=slots.get("bought", Cause.COMPLICATION),
        costs=slots.many("costs"),
    )
    track_phrases.check_owners(reader, slots, [amount.track for amount in adjust.amounts])
    _check_phrases(reader, slots, adjust)
    return _against_a_hit(reader, adjust) or adjust


def _against_a_hit(reader: Reader, adjust: Adjust) -> MarkArmor | None:
    """Armor that is marked while a hit waits for it softens that hit."""
    armor = next((amount for amount in adjust.amounts if amount.track == Track.ARMOR), None)
    if armor is None or not armor.amount or adjust.verb not in (Adjustment.MARK, Adjustment.SPEND):
        return None
    hits = {who: reader.host or hit_awaiting_armor(open_actions(reader), who, reader.table) for who in adjust.targets}
    who, host = next(((who, host) for who, host in hits.items() if host), (None, None))
    if who is None or host is None:
        return None
    if len(hits) > 1 or len(adjust.amounts) > 1:
        name = reader.table.name_of(who) or ""
        hint = f"Give that its own line: armor {typed(name)}"
        reader.fail("two_readings", f"Armor would soften the hit on {name} in #{host}.", hint)
    return MarkArmor(ActionNumber(host), who, armor.amount, costs=adjust.costs)


def _amounts(reader: Reader, slots: Slots, verb: Adjustment) -> tuple[Amount, ...]:
    """Each track with its number. One number goes for every track, and none means 1, or one for each face."""
    units, numbers = slots.many("tracks"), slots.many("amounts")
    if not units and (numbers or "conditions" not in slots):
        example = Track.STRESS if verb in (Adjustment.MARK, Adjustment.CLEAR) else Track.HOPE
        reader.missing(f"what to {verb}, such as {example}")
    if not numbers:
        numbers = (len(slots.get("dice", ())) or 1,)
    if len(numbers) == 1:
        numbers *= len(units)
    elif len(numbers) != len(units):
        hint = "Such as: 1 hp 2 stress"
        reader.fail("two_readings", "Each number needs its track.", hint, word=slots.words["amounts"][-1])

    amounts = []
    for (track, size), number in zip(units, numbers, strict=True):
        if not track.startswith(_TRACKS_OF[verb]):
            name = "Fear" if track == Track.FEAR else track_name(track)
            hint = "Use `mark` or `clear`." if track in MARKED else "Use `gain`, `spend` or `lose`."
            reader.fail("wrong_track", f"`{verb}` does not go with {name}.", hint, word=slots.word("tracks"))
        if isinstance(number, str):
            if len(units) > 1 or size > 1:
                reader.fail("two_readings", "Dice go with one track, which is not gold.", word=slots.word("amounts"))
            amounts.append(Amount(track, 0, formula=number))
        else:
            amounts.append(Amount(track, None if number is None else number * size))
    return tuple(amounts)


def _check_phrases(reader: Reader, slots: Slots, adjust: Adjust) -> None:
    """Fails at a phrase that has nothing in the line to apply to."""
    fits = {
        "dice": _has_a_token_for_each_face(adjust) or any(amount.formula for amount in adjust.amounts),
        "bought": adjust.verb is Adjustment.SPEND and any(amount.track == Track.FEAR for amount in adjust.amounts),
        "source": "conditions" in slots,
        "costs": "targets" in slots,
    }
    for slot in fits:
        if slot in slots and not fits[slot]:
            reader.fail("unused_word", "This does not fit the rest of the line.", word=slots.word(slot))


def _has_a_token_for_each_face(adjust: Adjust) -> bool:
    if adjust.verb not in (Adjustment.GAIN, Adjustment.SPEND) or len(adjust.amounts) != 1:
        return False
    tokens = adjust.amounts[0]
    return tokens.track.startswith(TOKEN) and tokens.amount == len(adjust.dice)


SPEND = Verb(
    "spend",
    _read_adjustment,
    "Pays something that must be affordable. GM moves pay for themselves, and need no `spend`.",
    (
        "spend 2 fear: the bridge burns",
        "spend 1 fear for feature  # or complication (the default), effect, exp",
        "spend rune 1 hope",
        "spend rune 1 token prayer",
        "spend rune 1 handful",
    ),
)
GAIN = Verb(
    "gain",
    _read_adjustment,
    "Adds Fear, Hope, gold, tokens or a scar. What passes the cap is recorded as lost.",
    ("gain 1 fear", "gain rune 1 hope", "gain party 2 bags", "gain rune 2 token prayer dice 3,4"),
)
LOSE = Verb(
    "lose", _read_adjustment, "Takes Hope, Fear, gold or tokens by force, stopping at 0.", ("lose party 1 hope",)
)
MARK = Verb(
    "mark",
    _read_adjustment,
    "Marks HP, Stress or armor. Stress that does not fit marks HP, and armor softens a hit that waits for it.",
    ("mark rune tabby 2 stress", "mark rune 1 armor"),
)
CLEAR = Verb(
    "clear",
    _read_adjustment,
    "Clears HP, Stress, armor, a scar or a condition.",
    (
        "clear rune 1 hp",
        "clear rune 1d4+1 hp dice 3  # with no face, the engine throws",
        "clear party all armor",
        "clear knight restrained",
        "clear knight restrained cost 1 fear  # the GM ends a temporary effect",
    ),
)
