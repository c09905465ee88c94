"""Phrases that several verbs take: tracks, costs, dice and features."""

import re

from dh_events import limits
from dh_events.language.phrases import Phrase, Slots
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules.dice.roll import Die
from dh_events.rules.pools import TOKEN, Cost, token_of
from dh_events.rules.sheets import formula
from dh_events.state import Creature

TRACKS = {"fear": "fear", "hope": "hope", "hp": "hp", "stress": "stress", "armor": "armor", "armour": "armor"}
TYPES = {"phy": ("phy",), "physical": ("phy",), "mag": ("mag",), "magic": ("mag",), "magical": ("mag",)}
TYPES_AND_BOTH: dict[str, tuple[str, ...]] = {**TYPES, "phy/mag": ("phy", "mag"), "mag/phy": ("phy", "mag")}

DIE = re.compile(r"([0-9]*)d([1-9][0-9]*)")
_FORMULA = re.compile(r"[+-]?([0-9]*d[1-9][0-9]*|[0-9]+)([+-]([0-9]*d[1-9][0-9]*|[0-9]+))*")
_COUNTS = ("spellcast", "tier", "proficiency", "level")


def token_name(line: Reader) -> str:
    creatures = line.table.creatures.values()
    line.expected.append(token.name for creature in creatures for token in creature.sheet.tokens or ())
    return line.new_name("token").casefold()


def track(line: Reader) -> str:
    word = line.keyword(*TRACKS, "token", "tokens")
    return TRACKS.get(word) or TOKEN + token_name(line)


def cost(line: Reader) -> Cost:
    who = None if line.key in TRACKS or line.key == "token" else line.maybe_name(*CREATURES)
    amount = line.maybe_number()
    return Cost(track(line), 1 if amount is None else amount, who)


COST: dict[str, Phrase] = {"cost": lambda line: Slot("costs", cost(line), True)}


def payers(who: str | None, *costs: tuple[Cost, ...]) -> set[str | None]:
    return {who} | {None if cost.track == "fear" else cost.who or who for group in costs for cost in group}


def dice_formula(line: Reader, what: str = "dice such as 2d8+2") -> str:
    """Such as `9`, `2d8+2`, `spellcast d8`, or several of them joined by `and`."""
    counted = line.accept(*_COUNTS) if line.next_key.startswith("d") else None
    found = line.match(_FORMULA) or line.missing(what)
    text = f"({counted}){found[0]}" if counted else found[0]
    if line.accept("and"):
        text += "+" + dice_formula(line).removeprefix("+")
    if sum(int(count or 1) for count, _ in DIE.findall(text)) > limits.DICE:
        line.fail("too_large", f"A roll has at most {limits.DICE} dice.", "Give the total instead.")
    return text


def flat_total(text: str) -> int | None:
    return None if "d" in text else formula(text).flat


def maybe_die(line: Reader) -> int | None:
    return int(found[2]) if line.key.startswith("d") and (found := line.match(DIE)) else None


def maybe_face(line: Reader, sides: int) -> int | None:
    """A number after `adv` or `help NAME` is its face only if it could be one: `adv 14 fear` is a total."""
    return line.maybe_number() if line.key.isdecimal() and 1 <= int(line.key[:5]) <= sides else None


def bonus_dice(line: Reader) -> list[Die]:
    """`d6 4`, `2d4 3,1`, or a token's die: `rally 4`, or `tabby prayer 3` from another PC."""
    who = token = None
    count = 1
    if found := line.match(DIE):
        count, sides = int(found[1] or 1), int(found[2])
    else:
        who = line.maybe_name("pc") if line.whole_name() else None
        token = token_name(line)
        owner = line.table.creatures.get(who or next(iter(line.named), ""))
        sides = (owner and token_of(owner, token).die) or maybe_die(line) or 6
    if count > limits.DICE:
        line.fail("too_large", f"A roll has at most {limits.DICE} dice.", "Give the total instead.")
    faces = line.faces(sides) if line.key.isdecimal() and int(line.key[:5]) <= sides else ()
    if faces and not token and len(faces) != count:
        line.fail("wrong_dice", f"That is {len(faces)} faces for {count}d{sides}.", "Give one face for each die.")
    return [Die(sides, face, who, token) for face in faces or [None] * count]


def feature_name(line: Reader, owner: Creature) -> str:
    choices = [(feature.name, feature.name) for feature in owner.sheet.features or ()]
    return line.one_of(choices, f"feature of {owner.name}", "Declare it first with `feature`.")


def some_targets(line: Reader, found: Slots) -> tuple[str, ...]:
    if "targets" not in found:
        line.missing("a name")
    return found.flat("targets")
