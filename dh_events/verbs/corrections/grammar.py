"""The words of corrections. The timeline carries them out, since they decide nothing themselves."""

from attrs import frozen

from dh_events.events.vocabulary import Billing
from dh_events.grammar.phrases import Grammar, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.grammar.words import action_numbers
from dh_events.verbs.verb import Intent, Verb

BILLINGS = {"pin": Billing.PINNED, "omit": Billing.OMITTED, "unpin": Billing.AS_IT_FALLS}


@frozen(repr=False)
class Correction(Intent):
    """A correction, and the actions that it is aimed at. `amend` and `insert` leave the reader at their new words."""

    verb: str
    ranges: tuple[range, ...] = ()
    public: bool = False
    before: bool = False


def _numbers(reader: Reader) -> Slot | None:
    numbers = action_numbers(reader.word) if reader.word else None
    if numbers is None:
        return None
    reader.take()
    if not numbers:
        reader.fail("out_of_range", "A range runs from the earlier action to the later.", "Such as: undo 12-17")
    return Slot("ranges", numbers, many=True)


def _one(reader: Reader) -> tuple[range]:
    slot = _numbers(reader) or reader.missing("an action's number")
    if len(slot.value) > 1:
        reader.fail("out_of_range", "This takes one action, not a range.", "Correct them one at a time.")
    return (slot.value,)


def _read_step(reader: Reader) -> Correction:
    return Correction(reader.verb, read(reader, Grammar(patterns=[_numbers])).many("ranges"))


def _read_amend(reader: Reader) -> Correction:
    return Correction("amend", _one(reader))


def _read_insert(reader: Reader) -> Correction:
    is_before = reader.keyword("after", "before") == "before"
    return Correction("insert", _one(reader), before=is_before)


def _read_retell(reader: Reader) -> Correction:
    number = _one(reader)
    reader.expected.append(["public"])
    read(reader)
    return Correction("retell", number, public=reader.line.public)


def _read_billing(reader: Reader) -> Correction:
    number = _one(reader)
    read(reader)
    return Correction(reader.verb, number)


UNDO = Verb(
    "undo",
    _read_step,
    "Steps back one line, or strikes an action however old and works out all that followed.",
    (
        "undo",
        "undo 14: wrong character",
        "undo 14-16",
        "undo 14 --preview",
        "undo 14 --keep all  # or --keep 17 --drop 19",
    ),
)
REDO = Verb("redo", _read_step, "Steps forward again, or restores a struck action.", ("redo", "redo 14"))
AMEND = Verb(
    "amend",
    _read_amend,
    "Changes an action: only what you restate, or with a verb the whole line. The text is your reason.",
    (
        "amend 14 hope: misheard",
        "amend 14 vs 15",
        "amend 14 by tabby  # somebody else did it",
        "amend 15 damage 9 target tabby",
        "amend 14 react rune 14 vs 12",
    ),
)
INSERT = Verb(
    "insert",
    _read_insert,
    "Adds a forgotten line or follow-up, straight after an old action or before it.",
    (
        "insert after 14 mark rune 1 stress: forgot the cost",
        "insert after 15 armor rune",
        "insert before 14 gain 1 fear",
    ),
)
RETELL = Verb(
    "retell",
    _read_retell,
    "Replaces an action's story text.",
    ("retell 14: leaps the gap", "retell 14 secret  # hides it; `public` shows it again"),
)
PIN = Verb("pin", _read_billing, "Every recap of its session tells this action, however short.", ("pin 14",))
OMIT = Verb("omit", _read_billing, "Drops an action from recaps. It still happened.", ("omit 14",))
UNPIN = Verb("unpin", _read_billing, "Leaves a pinned or omitted action for the recap to choose.", ("unpin 14",))
