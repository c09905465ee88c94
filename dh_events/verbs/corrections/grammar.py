"""The words of corrections. The timeline carries them out, since they decide nothing themselves."""

from attrs import frozen

from dh_events.language.phrases import Grammar, flag, read
from dh_events.language.reader import Reader, Slot
from dh_events.language.words import action_numbers
from dh_events.verbs.verb import Intent, Verb


@frozen(repr=False)
class Correction(Intent):
    """For `amend` and `insert`, the reader stops where the new words begin."""

    verb: str
    ranges: tuple[range, ...] = ()
    public: bool = False


def _numbers(line: Reader) -> Slot | None:
    numbers = action_numbers(line.word) if line.word else None
    if numbers is None:
        return None
    line.take()
    if not numbers:
        line.fail("out_of_range", "A range runs from the earlier action to the later.", "Such as: undo 12-17")
    return Slot("ranges", numbers, True)


def _one(line: Reader) -> tuple[range]:
    slot = _numbers(line) or line.missing("an action's number")
    if len(slot.value) > 1:
        line.fail("out_of_range", "This takes one action, not a range.", "Correct them one at a time.")
    return (slot.value,)


def _step(line: Reader) -> Correction:
    return Correction(line.words[0].key, read(line, Grammar(patterns=[_numbers])).many("ranges"))


def _amend(line: Reader) -> Correction:
    return Correction("amend", _one(line))


def _insert(line: Reader) -> Correction:
    line.keyword("after")
    return Correction("insert", _one(line))


def _retell(line: Reader) -> Correction:
    number = _one(line)
    return Correction("retell", number, "public" in read(line, Grammar({"public": flag("public")})))


UNDO = Verb(
    "undo",
    _step,
    "Steps back one line, or strikes an action however old and works out all that followed.",
    (
        "undo",
        "undo 14: wrong character",
        "undo 14-16",
        "undo 14 --preview",
        "undo 14 --keep all  # or --keep 17 --drop 19",
    ),
)
REDO = Verb("redo", _step, "Steps forward again, or restores a struck action.", ("redo", "redo 14"))
AMEND = Verb(
    "amend",
    _amend,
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
    _insert,
    "Adds a forgotten line or follow-up, straight after an old action.",
    ("insert after 14 mark rune 1 stress: forgot the cost", "insert after 15 armor rune"),
)
RETELL = Verb(
    "retell",
    _retell,
    "Replaces an action's story text.",
    ("retell 14: leaps the gap", "retell 14 secret  # hides it; `public` shows it again"),
)
