"""The phrases of a roll, shared by `roll`, `react`, `attack` and `reroll`."""

import re

from dh_events.language.phrases import Pattern, Phrase, Slots, bare_number, flag, one_word
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules.dice.roll import Die, Roll
from dh_events.rules.sheets import TRAITS
from dh_events.state import Creature
from dh_events.verbs.phrases import shared

_FACES = re.compile(r"([0-9]+)/([0-9]+)([+-][0-9]+)?")
_PC_ONLY = ("trait", "helpers", "group", "tag", "drives", "leader", "bank", "press", "plus", "hope_die", "fear_die")


def _side(side: str) -> Phrase:
    return lambda line: Slot(f"{side}_die", die) if (die := shared.maybe_die(line)) else Slot("side", side)


def _edge(slot: str) -> Phrase:
    def read(line: Reader) -> Slot:
        sides = (line.key != "d20" and shared.maybe_die(line)) or 6
        return Slot(slot, Die(sides, shared.maybe_face(line, sides)), True)

    return read


def _help(line: Reader) -> Slot:
    who = line.name("pc")
    sides = shared.maybe_die(line) or 6
    return Slot("helpers", Die(sides, shared.maybe_face(line, sides), who), True)


def experience(line: Reader, owners: list[Creature]) -> str:
    if (value := line.maybe_signed()) is not None:
        return f"{value:+}"
    choices = [(name, name) for owner in owners for name, _ in owner.sheet.experiences or ()]
    return line.one_of(choices, "Experience", "Give its value instead: exp +2")


def _exp(line: Reader) -> Slot:
    name = experience(line, [line.table.creatures[id] for id in line.named[:1]])
    if name[0] not in "+-" and re.fullmatch(r"\+[0-9]+", line.key):
        hint = "An Experience takes a name or a number, never both. Put another bonus before `exp`."
        line.fail("two_readings", f"`{line.key}` could be {name}'s value or another bonus.", hint, line.word)
    return Slot("experiences", name, True)


def _foe_exp(line: Reader) -> Slot:
    line.keyword("exp")
    foes = [line.table.creatures[id] for id in line.named[1:] if id in line.table.creatures]
    return Slot("foe_experiences", experience(line, foes), True)


def _vs(line: Reader) -> Slot:
    other = line.maybe_name(*CREATURES, "environment")
    return Slot("vs", other or line.number("a Difficulty"))


def _group(line: Reader) -> Slot:
    if (net := line.maybe_signed()) is not None or line.accept("0"):
        return Slot("group", net or 0)
    helpers = []
    while line.key not in KEYWORDS and (helper := line.maybe_name("pc")):
        helpers.append(helper)
    return Slot("group", tuple(helpers))


def _for(line: Reader) -> Slot:
    id = line.name("countdown", "pc")
    return Slot("drives", id, True) if id in line.table.countdowns else Slot("leader", id)


def _then(line: Reader) -> Slot:
    line.keyword("cost")
    return Slot("then", shared.cost(line), True)


def _d20(line: Reader) -> Slot:
    pair = line.match(_FACES)
    return Slot("d20", (int(pair[1]), int(pair[2])) if pair else line.faces(20))


def faces_pair(line: Reader) -> Slot | None:
    found = line.match(_FACES)
    return Slot("faces", (int(found[1]), int(found[2]), found[3])) if found else None


def _modifier(line: Reader) -> Slot | None:
    return None if (value := line.maybe_signed()) is None else Slot("modifier", value, True)


KEYWORDS: dict[str, Phrase] = {
    "hope": _side("hope"),
    "fear": _side("fear"),
    **dict.fromkeys(["crit", "critical"], flag("side", "crit")),
    **dict.fromkeys(["success", "hit"], flag("verdict", True)),
    **dict.fromkeys(["fail", "failure", "miss"], flag("verdict", False)),
    **dict.fromkeys(["adv", "advantage"], _edge("adv")),
    **dict.fromkeys(["dis", "disadvantage", "cover", "dark"], _edge("dis")),
    **one_word("trait", *TRAITS, "spellcast"),
    **shared.COST,
    "vs": _vs,
    "d20": _d20,
    "exp": _exp,
    "foe": _foe_exp,
    "help": _help,
    "plus": lambda line: Slot("plus", shared.bonus_dice(line), True),
    "group": _group,
    "tag": lambda line: Slot("tag", line.name("pc")),
    "for": _for,
    "then": _then,
    "use": lambda line: Slot("uses", shared.feature_name(line, line.table.creatures[line.named[0]]), True),
    "bank": lambda line: Slot("bank", shared.token_name(line)),
    "press": flag("press"),
    "reaction": flag("reaction"),
    "free": flag("free"),
}
PATTERNS: list[Pattern] = [bare_number("total"), faces_pair, _modifier]


def mend(old: Slots, new: Slots) -> dict[str, str]:
    """A restated result displaces the old one, in whatever form that was given."""
    if "faces" in new or "d20" in new:
        return {"total": "", "side": ""}
    if "total" in new or new.get("side") == "crit":
        return {"faces": "", "d20": "", "modifier": ""} | ({"side": ""} if old.get("side") == "crit" else {})
    if "side" in new and "faces" in old:
        hope, fear = sorted(old["faces"][:2], reverse=new["side"] == "hope")
        return {"faces": f"{hope}/{fear}{old['faces'][2] or ''}"}
    return {}


def build(line: Reader, found: Slots, roller: Creature, reaction: bool = False) -> Roll:
    faces = found.get("faces", ())
    modifiers = [*found.many("modifier"), *map(int, filter(None, faces[2:]))]
    vs, group = found.get("vs"), found.get("group")
    roll = Roll(
        faces=faces[:2] or found.get("d20", ()),
        modifier=sum(modifiers) if modifiers else None,
        vs=vs if isinstance(vs, int) else None,
        versus=vs if isinstance(vs, str) else None,
        group=group if isinstance(group, int) else None,
        group_of=group if isinstance(group, tuple) else None,
        plus=tuple(die for dice in found.many("plus") for die in dice),
        reaction=reaction or "reaction" in found,
        **{slot: found[slot] for slot in _SINGLE if slot in found},
        **{slot: found.many(slot) for slot in _REPEATED},  # type: ignore[arg-type]
    )
    _check(line, found, roll)
    if roller.kind == "pc":
        _check_pc(line, found, roll, roller)
    else:
        _check_foe(line, found, roll, roller)
    return roll


_SINGLE = ("total", "side", "verdict", "trait", "hope_die", "fear_die", "leader", "tag", "bank", "press", "free")
_REPEATED = ("adv", "dis", "helpers", "experiences", "foe_experiences", "drives", "costs", "then", "uses")


def _check(line: Reader, found: Slots, roll: Roll) -> None:
    if roll.total is not None and roll.faces:
        message = "This gives both a total and faces."
        line.fail("two_readings", message, "Keep one. A modifier needs its sign: +3", found.word("total"))
    if roll.modifier is not None and not roll.faces and not roll.silent and (roll.total is not None or roll.side):
        message = f"An announced result already includes its bonuses, so `{roll.modifier:+}` is unclear."
        line.fail("two_readings", message, "Give the final total, or the faces: 5/6 +2", found.word("modifier"))
    if roll.side == "crit" and roll.verdict is False:
        line.fail("two_readings", "A critical cannot fail.", "Keep one of them.", found.word("verdict"))
    for slot in ("uses", "experiences"):
        names = [name for name in found.many(slot) if name[0] not in "+-"]
        if len(set(names)) < len(names):
            line.fail("said_twice", "One roll uses each feature or Experience once.", "", found.words[slot][-1])


def _check_pc(line: Reader, found: Slots, roll: Roll, pc: Creature) -> None:
    for slot in ("d20", "free"):
        if slot in found:
            hint = "A PC's faces are Hope then Fear: 5/6" if slot == "d20" else "Leave it out."
            line.fail("wrong_roller", f"`{slot}` is for adversaries, and {pc.name} is a PC.", hint, found.word(slot))
    for face, sides, name in zip(roll.faces, (roll.hope_die, roll.fear_die), ("hope", "fear"), strict=False):
        if not 1 <= face <= sides:
            hint = f"For a larger die, name it: {name} d20" if face else "Faces start at 1."
            line.fail("out_of_range", f"A d{sides} cannot show {face}.", hint, found.word("faces"))
    if roll.faces and roll.side:
        hope, fear = roll.faces
        if roll.side != ("crit" if hope == fear else "hope" if hope > fear else "fear"):
            message = f"The faces {hope}/{fear} do not make `{roll.side}`."
            line.fail("two_readings", message, "The Hope die comes first.", found.word("side"))
    if not (roll.silent or roll.faces or roll.side or roll.reaction):
        word = found.word("total" if "total" in found else "verdict")
        line.fail("missing_word", f"Was that {word.text} with Hope or with Fear?", "Add `hope` or `fear`.", word)
    if roll.total is None and not roll.faces and roll.side in ("hope", "fear"):
        for slot in ("adv", "dis", "helpers"):
            if any(die.face for die in found.many(slot)) and roll.verdict is None:
                message = "This number could be the total or the d6's face."
                line.fail("two_readings", message, "Put the total first.", found.words[slot][-1])
    allies = [die.who for die in roll.helpers] + [roll.tag, roll.leader]
    if pc.id in allies or len({die.who for die in roll.helpers}) < len(roll.helpers):
        line.fail("two_readings", f"{pc.name}'s allies must be other PCs, each named once.", "Check the names.")
    for slot in ("tag", "drives", "group", "bank", "press") if roll.reaction else ("leader",):
        if slot in found:
            kind = "an action roll" if roll.reaction else "a reaction roll"
            line.fail("wrong_roll", f"This belongs on {kind}.", "Leave it out.", found.word(slot))


def _check_foe(line: Reader, found: Slots, roll: Roll, foe: Creature) -> None:
    wrong = [slot for slot in (*_PC_ONLY, "faces", "foe_experiences") if slot in found]
    if wrong := wrong + ["side"] * (roll.side in ("hope", "fear")):
        hint = "An adversary's roll is a total, `d20 14`, `hit`, `miss` or `crit`."
        line.fail("wrong_roller", f"This is for PCs, and {foe.name} is not one.", hint, found.word(wrong[0]))
    if len(roll.faces) > 2 or not all(1 <= face <= 20 for face in roll.faces):
        line.fail("out_of_range", "Give one or two faces, each from 1 to 20.", "", found.word("d20"))
    if len(roll.faces) == 2 and len(roll.adv) == len(roll.dis):
        line.fail("two_readings", "Which of the two d20s counts?", "Add `adv` or `dis`.", found.word("d20"))
    for slot in ("adv", "dis"):
        if any(die.face for die in found.many(slot)):
            hint = f"Put the total first, or give both faces: d20 4,15 {slot}"
            line.fail("two_readings", "An adversary rolls a second d20, not a d6.", hint, found.words[slot][-1])
