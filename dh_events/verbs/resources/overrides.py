"""`set`: the table overrules any number."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, bare_number, one_word, read, targets
from dh_events.language.reader import CREATURES, Reader
from dh_events.rules import countdowns, pools
from dh_events.rules.draft import Draft
from dh_events.state import FEAR_CAP, MARKED, Creature
from dh_events.verbs.resources.adjustments import TRACK_WORDS, check_owners, first_target
from dh_events.verbs.verb import SetUp, Verb, intent


@intent("set")
class SetNumber(SetUp):
    """`measure` is marked, left or max, for a track of slots."""

    track: str
    value: int
    targets: tuple[str, ...] = ()
    measure: str | None = None

    def decide(self, draft: Draft) -> None:
        if self.track == "fear":
            draft.emit(e.FearSet(self._within(draft, "Fear", FEAR_CAP) - draft.table.fear, "set"))
        elif self.track == "countdown":
            for id in self.targets:
                self._countdown(draft, id)
        else:
            for creature in draft.present(self.targets):
                self._track(draft, creature)

    def _within(self, draft: Draft, what: str, cap: int | None) -> int:
        if cap is None or self.value <= cap:
            return self.value
        draft.object("over_cap", what, f"{what} goes up to {cap}, not {self.value}.", forceable=False)
        return cap

    def _countdown(self, draft: Draft, id: str) -> None:
        countdown = draft.table.countdowns.get(id)
        if countdown is None:
            draft.absent(id)
            return
        draft.emit(e.CountdownTicked(id, self.value - countdown.value, "set"))
        if self.value == 0 and not countdown.done:
            countdowns.fire(draft, countdown, throw=False)

    def _track(self, draft: Draft, creature: Creature) -> None:
        if self.measure == "max":
            pools.change_sheet(draft, creature, e.Sheet(**{self.track: self.value}))  # type: ignore[arg-type]
            return
        cap = pools.cap_of(creature, self.track)
        value = self._within(draft, f"{creature.name}'s {pools.track_name(self.track)}", cap)
        if self.measure == "left":
            if cap is None:
                draft.needs(creature, f"{pools.track_name(self.track)} slots", f"{self.track} 6")
            value = (cap or value) - value
        pools.change(draft, creature, self.track, value - creature.value(self.track), "set")


_GRAMMAR = Grammar(
    {**TRACK_WORDS, **one_word("measure", "marked", "left", "max")},
    [bare_number("value"), targets(*CREATURES, "environment", "countdown")],
)


def _parse(line: Reader) -> SetNumber:
    found = read(line, _GRAMMAR, first=first_target)
    ids, tracks = found.flat("targets"), found.many("tracks")
    if "value" not in found:
        line.missing("the new value")
    on_countdowns = [id in line.table.countdowns for id in ids]
    if ids and all(on_countdowns) and not tracks and "measure" not in found:
        return SetNumber("countdown", found["value"], ids)
    if len(tracks) != 1 or any(on_countdowns):
        line.fail("missing_word", "`set` takes one track, or a countdown.", "For the sheet's numbers use `pc edit`.")
    track, unit = tracks[0]
    check_owners(line, found, [track])
    if track in MARKED and "measure" not in found:
        message = f"Is that {found['value']} marked, {found['value']} left, or the number of slots?"
        line.fail("two_readings", message, "Add `marked`, `left` or `max`.", found.word("value"))
    if track not in MARKED and found.get("measure", "left") != "left":
        hint = "A scar takes a Hope slot: set NAME scars 1" if track == "hope" else "Leave it out."
        line.fail("unused_word", "This is for HP, Stress and armor.", hint, found.word("measure"))
    if (track, found.get("measure"), found["value"]) == ("hp", "max", 0) or (track, unit) == ("money", 1):
        line.fail("out_of_range", "That cannot be set.", "HP needs a slot or more, and gold is set in handfuls.")
    if track == "money":
        return SetNumber("gold", found["value"] * unit // 10, ids)
    return SetNumber(track, found["value"], ids, found["measure"] if track in MARKED else None)


SET = Verb(
    "set",
    _parse,
    "Overrules a number from here on. To fix its cause instead, use `amend`.",
    (
        "set fear 5",
        "set rune hope 4",
        "set rune hp marked 3  # or `left`, `max`",
        "set climb 6",
        "set rune token rally 1",
    ),
)
