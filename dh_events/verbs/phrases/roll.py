"""The phrases of a roll, shared by `roll`, `react`, `attack` and `reroll`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dh_events.events.vocabulary import DUALITY_DIE, Kind, Side
from dh_events.grammar.phrases import Grammar, Pattern, Phrase, Slots, bare_number, flag, one_word
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.rules.dice.roll import Die, Roll
from dh_events.rules.sheets import TRAITS
from dh_events.state import Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.phrases.roll_checks import check_roll

_PAIR = re.compile(r"([0-9]+)/([0-9]+)([+-][0-9]+)?")


class DualityFaces(NamedTuple):
    """The faces of the Duality Dice, with any modifier as it was written onto them: `5/6+2`."""

    hope: int
    fear: int
    modifier: str | None


def faces_pair(reader: Reader) -> Slot | None:
    """The faces of the Duality Dice, Hope first, if they are next."""
    pair = reader.match(_PAIR)
    if pair is None:
        return None
    return Slot("faces", DualityFaces(int(pair[1]), int(pair[2]), pair[3]))


def _modifier(reader: Reader) -> Slot | None:
    value = reader.maybe_signed()
    return None if value is None else Slot("modifier", value, many=True)


def _side(side: Side) -> Phrase:
    """`hope` is the side that came up, and `hope d20` a larger Hope die."""

    def read(reader: Reader) -> Slot:
        sides = shared.maybe_die(reader)
        return Slot(f"{side}_die", sides) if sides else Slot("side", side)

    return read


def _edge(slot: str) -> Phrase:
    """`adv`, `adv 4` or `adv d8 4`. A `d20` after it is a foe's roll, and never its die."""

    def read(reader: Reader) -> Slot:
        named_die = None if reader.key == "d20" else shared.maybe_die(reader)
        sides = named_die or 6
        return Slot(slot, Die(sides, shared.maybe_face(reader, sides)), many=True)

    return read


def _help(reader: Reader) -> Slot:
    who = reader.name(Kind.PC)
    sides = shared.maybe_die(reader) or 6
    return Slot("helpers", Die(sides, shared.maybe_face(reader, sides), who), many=True)


def _experience(reader: Reader, owners: Sequence[Creature]) -> str:
    """The name of one of their Experiences, or a value such as `+2`."""
    value = reader.maybe_signed()
    if value is not None:
        return f"{value:+}"
    choices = [(name, name) for owner in owners for name, _ in owner.sheet.experiences or ()]
    return reader.one_of(choices, "Experience", "Give its value instead: exp +2")


def _own_experience(reader: Reader) -> Slot:
    name = _experience(reader, [reader.table.creatures[id] for id in reader.named[:1]])
    if name[0] not in "+-" and re.fullmatch(r"\+[0-9]+", reader.key):
        message = f"`{reader.key}` could be {name}'s value or another bonus."
        hint = "An Experience takes a name or a number, never both. Put another bonus before `exp`."
        reader.fail("two_readings", message, hint, word=reader.word)
    return Slot("experiences", name, many=True)


def _foe_experience(reader: Reader) -> Slot:
    reader.keyword("exp")
    creatures = reader.table.creatures
    opponents = [creatures[id] for id in reader.named[1:] if id in creatures]
    return Slot("foe_experiences", _experience(reader, opponents), many=True)


def _vs(reader: Reader) -> Slot:
    """A creature's id, or a Difficulty."""
    opponent = reader.maybe_name(*CREATURES, Kind.ENVIRONMENT)
    return Slot("vs", opponent or reader.number("a Difficulty"))


def _group(reader: Reader) -> Slot:
    """The net of the helpers' reactions, or the helpers' ids."""
    net = reader.maybe_signed()
    if net is not None:
        return Slot("group", net)
    if reader.accept("0"):
        return Slot("group", 0)
    helpers = []
    while reader.key not in KEYWORDS:
        helper = reader.maybe_name(Kind.PC)
        if not helper:
            break
        helpers.append(helper)
    return Slot("group", tuple(helpers))


def _for(reader: Reader) -> Slot:
    """A countdown that the roll drives, or the leader of the group action that it helps."""
    id = reader.name(Kind.COUNTDOWN, Kind.PC)
    if id in reader.table.countdowns:
        return Slot("drives", id, many=True)
    return Slot("leader", id)


def _then(reader: Reader) -> Slot:
    reader.keyword("cost")
    return Slot("then", shared.cost(reader), many=True)


def _d20(reader: Reader) -> Slot:
    pair = reader.match(_PAIR)
    faces = (int(pair[1]), int(pair[2])) if pair else reader.faces(20)
    return Slot("d20", faces)


def _use(reader: Reader) -> Slot:
    roller = reader.table.creatures[reader.named[0]]
    return Slot("uses", shared.feature_name(reader, roller), many=True)


def mend(old: Slots, new: Slots) -> dict[str, str]:
    """New text for the old phrases that an amendment affects. A restated result displaces the old, in any form."""
    if "faces" in new or "d20" in new:
        return {"total": "", "side": ""}
    if "total" in new or new.get("side") == Side.CRIT:
        displaced = {"faces": "", "d20": "", "modifier": ""}
        if old.get("side") == Side.CRIT:
            displaced["side"] = ""
        return displaced
    if "side" in new and "faces" in old:
        # The same two faces, turned round if need be.
        faces = old["faces"]
        hope, fear = sorted([faces.hope, faces.fear], reverse=new["side"] == Side.HOPE)
        return {"faces": f"{hope}/{fear}{faces.modifier or ''}"}
    return {}


KEYWORDS: dict[str, Phrase] = {
    "hope": _side(Side.HOPE),
    "fear": _side(Side.FEAR),
    **dict.fromkeys(["crit", "critical"], flag("side", Side.CRIT)),
    **dict.fromkeys(["success", "hit"], flag("verdict", True)),
    **dict.fromkeys(["fail", "failure", "miss"], flag("verdict", False)),
    **dict.fromkeys(["adv", "advantage"], _edge("adv")),
    **dict.fromkeys(["dis", "disadvantage", "cover", "dark"], _edge("dis")),
    **one_word("trait", *TRAITS, "spellcast"),
    **shared.COST,
    "vs": _vs,
    "d20": _d20,
    "exp": _own_experience,
    "foe": _foe_experience,
    "help": _help,
    "plus": lambda reader: Slot("plus", shared.bonus_dice(reader), many=True),
    "group": _group,
    "tag": lambda reader: Slot("tag", reader.name(Kind.PC)),
    "for": _for,
    "then": _then,
    "use": _use,
    "bank": lambda reader: Slot("bank", shared.token_name(reader)),
    "press": flag("press"),
    "reaction": flag("reaction"),
    "free": flag("free"),
}
PATTERNS: list[Pattern] = [bare_number("total"), faces_pair, _modifier]
GRAMMAR = Grammar(KEYWORDS, PATTERNS, mend)


def build(reader: Reader, slots: Slots, roller: Creature, *, reaction: bool = False) -> Roll:
    """The roll that these slots state. Fails if it contradicts itself, or does not suit the roller."""
    faces = slots.get("d20", ())
    modifiers = list(slots.many("modifier"))
    if "faces" in slots:
        pair = slots["faces"]
        faces = (pair.hope, pair.fear)
        if pair.modifier:
            modifiers.append(int(pair.modifier))
    vs = slots.get("vs")
    group = slots.get("group")
    roll = Roll(
        total=slots.get("total"),
        side=slots.get("side"),
        faces=faces,
        verdict=slots.get("verdict"),
        vs=vs if isinstance(vs, int) else None,
        versus=None if isinstance(vs, int) else vs,
        trait=slots.get("trait"),
        modifier=sum(modifiers) if modifiers else None,
        hope_die=slots.get("hope_die", DUALITY_DIE),
        fear_die=slots.get("fear_die", DUALITY_DIE),
        adv=slots.many("adv"),
        dis=slots.many("dis"),
        helpers=slots.many("helpers"),
        plus=tuple(die for dice in slots.many("plus") for die in dice),
        experiences=slots.many("experiences"),
        foe_experiences=slots.many("foe_experiences"),
        group=group if isinstance(group, int) else None,
        group_of=None if isinstance(group, int) else group,
        leader=slots.get("leader"),
        tag=slots.get("tag"),
        drives=slots.many("drives"),
        costs=slots.many("costs"),
        then=slots.many("then"),
        uses=slots.many("uses"),
        bank=slots.get("bank"),
        press="press" in slots,
        reaction=reaction or "reaction" in slots,
        free="free" in slots,
    )
    check_roll(reader, slots, roll, roller=roller)
    return roll
