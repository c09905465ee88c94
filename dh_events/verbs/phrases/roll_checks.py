"""The ways in which a roll's phrases can contradict each other, or not suit the roller."""

from dh_events.events.vocabulary import Kind, Side
from dh_events.grammar.phrases import Slots
from dh_events.grammar.reader import Reader
from dh_events.rules.dice.roll import Roll, side_of
from dh_events.state import Creature

_PC_ONLY = (
    "trait",
    "helpers",
    "group",
    "tag",
    "drives",
    "leader",
    "bank",
    "press",
    "plus",
    "hope_die",
    "fear_die",
    "faces",
    "foe_experiences",
)
_ACTION_ONLY: tuple[str, ...] = ("tag", "drives", "group", "bank", "press")
_REACTION_ONLY = ("leader",)


def check_roll(reader: Reader, slots: Slots, roll: Roll, *, roller: Creature) -> None:
    """Fails at the first phrase that does not fit. `slots` are those that the roll was built from."""
    _check_result(reader, slots, roll)
    _check_repeats(reader, slots)
    if roller.kind is Kind.PC:
        _check_no_foe_phrases(reader, slots, roller)
        _check_duality_faces(reader, slots, roll, roller)
        _check_announced_result(reader, slots, roll)
        _check_allies(reader, roll, roller)
        _check_kind_of_roll(reader, slots, roll)
    else:
        _check_no_pc_phrases(reader, slots, roller)
        _check_d20_faces(reader, slots, roll)


def _check_result(reader: Reader, slots: Slots, roll: Roll) -> None:
    if roll.total is not None and roll.faces:
        hint = "Keep one. A modifier needs its sign: +3"
        reader.fail("two_readings", "This gives both a total and faces.", hint, word=slots.word("total"))
    announced = not roll.faces and (roll.total is not None or roll.side is not None)
    if announced and roll.modifier is not None:
        message = f"An announced result already includes its bonuses, so `{roll.modifier:+}` is unclear."
        reader.fail("two_readings", message, "Give the final total, or the faces: 5/6 +2", word=slots.word("modifier"))
    if roll.side == Side.CRIT and roll.verdict is False:
        reader.fail("two_readings", "A critical cannot fail.", "Keep one of them.", word=slots.word("verdict"))


def _check_repeats(reader: Reader, slots: Slots) -> None:
    for slot in ("uses", "experiences"):
        names = [name for name in slots.many(slot) if name[0] not in "+-"]
        if len(set(names)) < len(names):
            reader.fail("said_twice", "One roll uses each feature or Experience once.", word=slots.words[slot][-1])


def _check_no_foe_phrases(reader: Reader, slots: Slots, pc: Creature) -> None:
    hints = {"d20": "A PC's faces are Hope then Fear: 5/6", "free": "Leave it out."}
    for slot, hint in hints.items():
        if slot in slots:
            message = f"`{slot}` is for adversaries, and {pc.name} is a PC."
            reader.fail("wrong_roller", message, hint, word=slots.word(slot))


def _check_duality_faces(reader: Reader, slots: Slots, roll: Roll, pc: Creature) -> None:
    if not roll.faces:
        return
    hope, fear = roll.faces
    for side, face, sides in ((Side.HOPE, hope, roll.hope_die), (Side.FEAR, fear, roll.fear_die)):
        if not 1 <= face <= sides + max(pc.modifier(f"{side} die"), 0):
            hint = f"For a larger die, name it: {side} d20" if face else "Faces start at 1."
            reader.fail("out_of_range", f"A d{sides} cannot show {face}.", hint, word=slots.word("faces"))
    if roll.side and roll.side != side_of(hope, fear):
        message = f"The faces {hope}/{fear} do not make `{roll.side}`."
        reader.fail("two_readings", message, "The Hope die comes first.", word=slots.word("side"))


def _check_announced_result(reader: Reader, slots: Slots, roll: Roll) -> None:
    if roll.silent or roll.faces:
        return
    if not roll.side and not roll.reaction:
        word = slots.word("total" if "total" in slots else "verdict")
        reader.fail("missing_word", f"Was that {word.text} with Hope or with Fear?", "Add `hope` or `fear`.", word=word)
    if roll.total is None and roll.verdict is None and roll.side in (Side.HOPE, Side.FEAR):
        for slot in ("adv", "dis", "helpers"):
            if any(die.face for die in slots.many(slot)):
                message = "This number could be the total or the d6's face."
                reader.fail("two_readings", message, "Put the total first.", word=slots.words[slot][-1])


def _check_allies(reader: Reader, roll: Roll, pc: Creature) -> None:
    helpers = [die.who for die in roll.helpers]
    if pc.id in (*helpers, roll.tag, roll.leader) or len(set(helpers)) < len(helpers):
        reader.fail("two_readings", f"{pc.name}'s allies must be other PCs, each named once.", "Check the names.")


def _check_kind_of_roll(reader: Reader, slots: Slots, roll: Roll) -> None:
    if roll.reaction:
        misplaced, other_kind = _ACTION_ONLY, "an action roll"
    else:
        misplaced, other_kind = _REACTION_ONLY, "a reaction roll"
    for slot in misplaced:
        if slot in slots:
            reader.fail("wrong_roll", f"This belongs on {other_kind}.", "Leave it out.", word=slots.word(slot))


def _check_no_pc_phrases(reader: Reader, slots: Slots, foe: Creature) -> None:
    misplaced = [slot for slot in _PC_ONLY if slot in slots]
    if slots.get("side") in (Side.HOPE, Side.FEAR):
        misplaced.append("side")
    if misplaced:
        hint = "An adversary's roll is a total, `d20 14`, `hit`, `miss` or `crit`."
        reader.fail("wrong_roller", f"This is for PCs, and {foe.name} is not one.", hint, word=slots.word(misplaced[0]))


def _check_d20_faces(reader: Reader, slots: Slots, roll: Roll) -> None:
    if len(roll.faces) > 2 or not all(1 <= face <= 20 for face in roll.faces):
        reader.fail("out_of_range", "Give one or two faces, each from 1 to 20.", word=slots.word("d20"))
    if len(roll.faces) == 2 and len(roll.adv) == len(roll.dis):
        reader.fail("two_readings", "Which of the two d20s counts?", "Add `adv` or `dis`.", word=slots.word("d20"))
    for slot in ("adv", "dis"):
        if any(die.face for die in slots.many(slot)):
            hint = f"Put the total first, or give both faces: d20 4,15 {slot}"
            reader.fail("two_readings", "An adversary rolls a second d20, not a d6.", hint, word=slots.words[slot][-1])
