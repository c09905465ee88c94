"""Adding and ticking countdowns."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, Phrase, bare_number, flag, one_word, read, targets
from dh_events.language.reader import Reader, Slot
from dh_events.rules import countdowns
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import formula
from dh_events.verbs.phrases import shared
from dh_events.verbs.setup.creatures import unused_name
from dh_events.verbs.verb import Intent, SetUp, Verb, intent


@intent("countdown")
class AddCountdown(SetUp):
    """`start` is a number or dice."""

    name: str
    start: str
    dice: tuple[int, ...] = ()
    kind: str = "standard"
    loop: int | None = None
    each: str = "roll"
    link: str | None = None

    def decide(self, draft: Draft) -> None:
        dice = formula(self.start)
        faces = draft.faces("start", dice.sides, self.dice, f"{dice} dice 4") if dice.dice else ()
        for old in list(draft.table.countdowns.values()):
            if old.done and old.name.casefold() == self.name.casefold():
                draft.emit(e.Removed(old.id, "replaced"))
        link = countdowns.running(draft, self.link) if self.link else None
        draft.emit(
            e.CountdownStarted(
                draft.new_id(), unused_name(draft, self.name), max(dice.total(faces), 1), self.kind, self.loop,
                self.each, draft.said.secret, link.id if link else None, self.start if dice.dice else None,
            )
        )  # fmt: skip


@intent("tick")
class Tick(Intent):
    targets: tuple[str, ...]
    ticks: int = 1

    def decide(self, draft: Draft) -> None:
        for id in self.targets:
            if countdown := countdowns.running(draft, id):
                countdowns.tick(draft, countdown, self.ticks, "tick", throw=True)


def _start(line: Reader) -> Slot | None:
    return Slot("start", shared.dice_formula(line)) if line.key[:1].isdigit() or shared.DIE.match(line.key) else None


_KEYWORDS: dict[str, Phrase] = {
    **one_word("kind", "standard", "progress", "consequence", "long-term"),
    "loop": flag("loop", 0),
    "loop+": flag("loop", 1),
    "loop-": flag("loop", -1),
    "tagged": flag("each", "tagged"),
    "each": lambda line: Slot("each", line.keyword("roll", "attack", "fear", "hp")),
    "link": lambda line: Slot("link", line.name("countdown")),
    "dice": lambda line: Slot("dice", line.faces()),
}


def _countdown(line: Reader) -> AddCountdown:
    line.keyword("add")
    line.subject_at = line.at
    name = line.new_name("countdown")
    found = read(line, Grammar(_KEYWORDS, [_start]))
    start = formula(found.get("start", "0"))
    if not start.dice and start.flat < 1:
        line.missing("its start, from 1, or dice such as 1d6")
    faces = found.get("dice", ())
    if faces and (len(faces) != len(start.sides) or any(map(int.__gt__, faces, start.sides))):
        line.fail("wrong_dice", f"These faces do not fit {start}.", "Give one for each die.", found.word("dice"))
    if found.get("each", "tagged") != "tagged" and found.get("kind", "standard") != "standard":
        line.fail("unused_word", "`each` is for standard countdowns.", "Leave it out.", found.word("each"))
    return AddCountdown(name, **found)


def _tick(line: Reader) -> Tick:
    found = read(line, Grammar(patterns=[bare_number("ticks"), targets("countdown")]))
    return Tick(shared.some_targets(line, found), found.get("ticks", 1))


COUNTDOWN = Verb(
    "countdown",
    _countdown,
    "Starts a countdown. Standard ones tick on every action roll; others on rolls that say `for NAME`.",
    (
        "countdown add Ritual 6",
        "countdown add Escape 3 progress  # or consequence, long-term",
        "countdown add Alarm 6 consequence link climb secret  # a linked pair ticks on the same roll",
        "countdown add Tide 1d6 dice 4 loop+  # a rolled start; also loop and loop-",
        "countdown add Rage 4 each fear  # or each attack, each hp, tagged",
    ),
)
TICK = Verb("tick", _tick, "Ticks a countdown down by hand.", ("tick climb", "tick climb 2"))
