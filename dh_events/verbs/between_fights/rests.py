"""Rests and downtime moves."""

from attrs import frozen

from dh_events import events as e
from dh_events.language.phrases import Grammar, Phrase, flag, one_word, read, targets
from dh_events.language.reader import Reader, Slot
from dh_events.rules import boundaries, countdowns, pools, spotlight
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import number_of
from dh_events.state import Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.verb import Intent, Verb, intent

MOVES_TAKEN = "downtime moves"


@intent("rest")
class Rest(Intent):
    kind: str
    faces: tuple[int, ...] = ()
    interrupted: bool = False
    ticks: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        table = draft.table
        kind = {"short": "none", "long": "short"}.get(self.kind, self.kind) if self.interrupted else self.kind
        if self.kind == "short" and table.short_rests >= 3:
            message = "The party has taken three short rests in a row."
            draft.object("must_rest_long", "", message, "The next must be long: rest long")
        spotlight.end_gm_turn(draft, "rest")
        draft.emit(e.RestTaken(kind, self.interrupted))
        if kind == "none":
            return
        pcs = len(table.party)
        sides = [6] * pcs if kind == "extended" else [4]
        faces = draft.faces("rest", sides, self.faces, "fear " + ",".join("3" * len(sides)))
        draft.emit(e.DiceRolled("rest", faces))
        pools.gain_fear(draft, sum(faces) + pcs * (kind == "long"), "rest")
        boundaries.lapse(draft, "rest", *["long rest"] * (kind != "short"))
        for creature in table.of_kind("pc", "companion"):
            pools.empty(draft, creature, MOVES_TAKEN, "refreshed")
            if kind != "short" and creature.status == "unconscious":
                pools.set_status(draft, creature, "up")
            elif kind != "short" and creature.kind == "companion" and creature.status == "down":
                pools.change(draft, creature, "stress", -1, "rest")
        self._tick(draft, kind)

    def _tick(self, draft: Draft, kind: str) -> None:
        setting = draft.switch("long_term_ticks")
        all_tick = not self.ticks and (setting == "any_rest" or (setting == "all_long" and kind != "short"))
        chosen = [countdown.id for id in self.ticks if (countdown := countdowns.running(draft, id))]
        for countdown in draft.table.countdowns.values():
            if not countdown.done and (countdown.id in chosen or (all_tick and countdown.kind == "long-term")):
                countdowns.tick(draft, countdown, 1, "rest", throw=not self.faces)


@frozen
class DowntimeMove:
    """`move` is hp, stress, armor, prepare, project or other. `target` is an ally, or a project's countdown."""

    move: str
    face: int | None = None
    target: str | None = None


@intent("downtime")
class Downtime(Intent):
    who: tuple[str, ...]
    moves: tuple[DowntimeMove, ...]

    def decide(self, draft: Draft) -> None:
        if draft.table.resting not in ("short", "long", "extended"):
            draft.object("not_resting", "", "The party is not resting.", "First: rest short, or rest long")
        for pc in draft.present(self.who):
            draft.able(pc)
            for at, move in enumerate(self.moves):
                allowed = 2 if pc.sheet.downtime is None else pc.sheet.downtime
                if pc.value(MOVES_TAKEN) >= allowed and draft.table.resting != "extended":
                    draft.object("no_moves", pc.id, f"{pc.name} has {allowed} downtime moves in a rest, all taken.")
                pools.change(draft, pc, MOVES_TAKEN, 1, "downtime")
                draft.emit(e.DowntimeTaken(pc.id, move.move, move.target))
                self._take(draft, pc, move, f"downtime {pc.id} {at}")

    def _take(self, draft: Draft, pc: Creature, move: DowntimeMove, purpose: str) -> None:
        long = draft.table.resting in ("long", "extended")
        if move.move == "prepare":
            pools.change(draft, pc, "hope", 2 if len(self.who) > 1 else 1, "prepare")
        elif move.move == "project":
            if not long:
                draft.object("needs_long_rest", "", "Working on a project takes a long rest.")
            if project := countdowns.running(draft, move.target or ""):
                countdowns.tick(draft, project, 1, "project", throw=False)
        elif move.move != "other":
            patient = draft.creature(move.target) if move.target else pc
            if patient.gone:
                draft.able(patient)
            if long:
                amount = patient.value(move.move)
            else:
                (face,) = draft.faces(purpose, [4], [move.face] if move.face else [], f"{move.move} 3")
                amount = face + (number_of(pc, "tier") or 1)
            pools.change(draft, patient, move.move, -amount, "downtime")
            for companion in draft.table.of_kind("companion"):
                if move.move == "stress" and companion.owner == pc.id:
                    pools.change(draft, companion, "stress", -min(amount, companion.value("stress")), "downtime")

    def acts_for(self) -> set[str | None]:
        return {*self.who}


_REST: dict[str, Phrase] = {
    **one_word("kind", "short", "long", "extended"),
    "fear": lambda line: Slot("faces", line.faces(6)),
    "interrupted": flag("interrupted"),
    "tick": lambda line: Slot("ticks", line.name("countdown"), True),
}


def _rest(line: Reader) -> Rest:
    found = read(line, Grammar(_REST))
    kind, faces = found.get("kind") or line.missing("`short`, `long` or `extended`"), found.get("faces", ())
    if kind != "extended" and (len(faces) > 1 or max(faces, default=0) > 4):
        line.fail(
            "out_of_range", "`fear` takes the face of the GM's d4.", "The engine adds the PCs.", found.word("faces")
        )
    return Rest(kind, faces, "interrupted" in found, found.many("ticks"))


def _recover(line: Reader) -> Slot:
    track = shared.TRACKS[line.words[line.at - 1].key]
    face = line.number("the d4's face", 1, 4) if line.key.isdecimal() else None
    ally = line.name("pc") if track != "stress" and line.accept("for") else None
    return Slot("moves", DowntimeMove(track, face, ally), True)


_DOWNTIME: dict[str, Phrase] = {
    **dict.fromkeys(["hp", "stress", "armor", "armour"], _recover),
    **{move: flag("moves", DowntimeMove(move), many=True) for move in ("prepare", "other")},
    "project": lambda line: Slot("moves", DowntimeMove("project", target=line.name("countdown")), True),
}


def _downtime(line: Reader) -> Downtime:
    found = read(line, Grammar(_DOWNTIME, [targets("pc")]))
    who = shared.some_targets(line, found)
    if "moves" not in found:
        line.missing("`hp`, `stress`, `armor`, `prepare`, `project` or `other`")
    faced = [move.face is not None for move in found["moves"] if move.move in shared.TRACKS]
    if any(faced) and not all(faced):
        line.fail("missing_word", "Some of these moves have their d4's face, and some do not.", "Give all, or none.")
    return Downtime(who, found.many("moves"))


REST = Verb(
    "rest",
    _rest,
    "The party rests: the GM gains Fear, uses refresh and effects end. Then each PC takes `downtime`.",
    (
        "rest short fear 3  # the face of the GM's d4",
        "rest long  # no face, so the engine throws",
        "rest long interrupted fear 2  # counts as short",
        "rest extended fear 6,2 tick climb  # a d6 for each PC; `tick` chooses the countdowns",
    ),
)
DOWNTIME = Verb(
    "downtime",
    _downtime,
    "A PC's two moves in a rest. The engine adds the tier to a d4; a long rest clears everything.",
    (
        "downtime rune hp 4 stress 3",
        "downtime rune tabby prepare",
        "downtime tabby armor 2 for rune",
        "downtime tabby project climb",
        "downtime tabby other: tunes the harp",
    ),
)
