"""Phrases that several verbs take: tracks, costs, dice, distances and features."""

import re

from dh_events import limits
from dh_events.events.ids import Id
from dh_events.events.vocabulary import DamageType, Kind, Track
from dh_events.grammar import names
from dh_events.grammar.phrases import Phrase, Slots
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.rules import encounter
from dh_events.rules.dice.roll import Die
from dh_events.rules.pools import Cost, token_of
from dh_events.rules.sheets import formula
from dh_events.state import Creature
from dh_events.state.tracks import TOKEN

TRACKS = {
    "fear": Track.FEAR,
    "hope": Track.HOPE,
    "hp": Track.HP,
    "stress": Track.STRESS,
    "armor": Track.ARMOR,
    "armour": Track.ARMOR,
}
TYPES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["phy", "physical"], (DamageType.PHYSICAL,)),
    **dict.fromkeys(["mag", "magic", "magical"], (DamageType.MAGIC,)),
}
BOTH_TYPES = (DamageType.PHYSICAL, DamageType.MAGIC)
TYPES_AND_BOTH: dict[str, tuple[str, ...]] = {**TYPES, "phy/mag": BOTH_TYPES, "mag/phy": BOTH_TYPES}

COPIES = re.compile(r"[x×]([0-9]+)")
DIE = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[1-9][0-9]*)")
_FORMULA = re.compile(r"[+-]?([0-9]*d[1-9][0-9]*|[0-9]+)([+-]([0-9]*d[1-9][0-9]*|[0-9]+))*")
# The numbers on a sheet that can say how many dice are rolled.
_COUNTS = ("spellcast", "tier", "proficiency", "level")


def token_name(reader: Reader) -> str:
    """The name of a token, which need not have been declared."""
    creatures = reader.table.creatures.values()
    reader.expected.append(token.name for creature in creatures for token in creature.sheet.tokens or ())
    return reader.new_name("token").casefold()


def track(reader: Reader) -> str:
    """A track, or `token` and its name."""
    word = reader.keyword(*TRACKS, "token", "tokens")
    return TRACKS.get(word) or TOKEN + token_name(reader)


def cost(reader: Reader) -> Cost:
    """Such as `hope`, `2 stress` or `tabby 1 hope`."""
    who = None
    if reader.key not in TRACKS and reader.key != "token":
        who = reader.maybe_name(*CREATURES)
    amount = reader.maybe_number()
    return Cost(track(reader), 1 if amount is None else amount, who)


COST: dict[str, Phrase] = {"cost": lambda reader: Slot("costs", cost(reader), many=True)}


def dice_formula(reader: Reader, what: str = "dice such as 2d8+2") -> str:
    """Such as `9`, `2d8+2`, `spellcast d8`, or several of them joined by `and`."""
    counted_by = reader.accept(*_COUNTS) if reader.next_key.startswith("d") else None
    terms = reader.match(_FORMULA) or reader.missing(what)
    text = f"({counted_by}){terms[0]}" if counted_by else terms[0]
    if reader.accept("and"):
        text += "+" + dice_formula(reader).removeprefix("+")
    _check_count(reader, sum(int(count or 1) for count, _ in DIE.findall(text)))
    return text


def _check_count(reader: Reader, dice: int) -> None:
    if dice > limits.DICE:
        reader.fail("too_large", f"A roll has at most {limits.DICE} dice.", "Give the total instead.")


def flat_total(text: str) -> int | None:
    """What a formula comes to, if it has no dice."""
    return None if "d" in text else formula(text).flat


def maybe_die(reader: Reader) -> int | None:
    """The sides of one die, such as `d8`."""
    die = reader.match(DIE) if reader.key.startswith("d") else None
    return int(die["sides"]) if die else None


def _next_number(reader: Reader) -> int | None:
    """A look at the number that comes next. Its first digits are enough to tell that it is no face."""
    return int(reader.key[:5]) if reader.key.isdecimal() else None


def maybe_face(reader: Reader, sides: int) -> int | None:
    """A number after `adv` or `help NAME` is its face only if it could be one: `adv 14 fear` is a total."""
    return reader.maybe_number() if _next_number(reader) in range(1, sides + 1) else None


def bonus_dice(reader: Reader) -> list[Die]:
    """`d6 4`, `2d4 3,1`, or a token's die: `rally 4`, or `tabby prayer 3` from another PC."""
    dice = reader.match(DIE)
    if dice:
        count, die = int(dice["count"] or 1), Die(int(dice["sides"]))
    else:
        count, die = 1, _token_die(reader)
    _check_count(reader, count)
    if _next_number(reader) not in range(die.sides + 1):
        return [die] * count
    faces = reader.faces(die.sides)
    if not die.token and len(faces) != count:
        reader.fail("wrong_dice", f"That is {len(faces)} faces for {count}d{die.sides}.", "Give one face for each die.")
    return [Die(die.sides, face, die.who, die.token) for face in faces]


def _token_die(reader: Reader) -> Die:
    lender = reader.maybe_name(Kind.PC) if reader.whole_name() else None
    token = token_name(reader)
    holder = reader.table.creatures.get(lender or reader.named[0]) if reader.named else None
    declared = token_of(holder, token).die if holder else None
    return Die(declared or maybe_die(reader) or 6, who=lender, token=token)


def distance(reader: Reader) -> str:
    """A range band, by name or from a distance."""
    length = reader.maybe_number()
    if length is not None:
        unit = reader.keyword("squares", "feet", "ft")
        return encounter.range_band(length, "feet" if unit == "ft" else unit)
    band = reader.keyword("melee", "close", "far", "very", "very-close", "very-far")
    if band == "very":
        return f"very {reader.keyword('close', 'far')}"
    return band.replace("-", " ")


def period(reader: Reader, *words: str) -> str:
    """One of these words, of which `long` stands for `long rest`."""
    word = reader.keyword(*words)
    return f"long {reader.keyword('rest')}" if word == "long" else word


def feature_name(reader: Reader, owner: Creature) -> str:
    """One of a creature's features, as its sheet spells it."""
    choices = names.themselves(feature.name for feature in owner.sheet.features or ())
    return reader.one_of(choices, f"feature of {owner.name}", "Declare it first with `feature`.")


def some_targets(reader: Reader, slots: Slots) -> tuple[Id, ...]:
    """Whom the line names. Fails if it names nobody."""
    if not slots.flat("targets"):
        reader.missing("a name")
    return slots.flat("targets")
