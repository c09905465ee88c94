"""Action rolls and reaction rolls."""

from attrs import evolve

from dh_events.language.phrases import Grammar, read
from dh_events.language.reader import Reader
from dh_events.rules import spotlight
from dh_events.rules.conditions import expire
from dh_events.rules.dice import action_roll, totals
from dh_events.rules.dice.roll import Attempt, Roll
from dh_events.rules.draft import Draft
from dh_events.rules.pools import pay_all
from dh_events.verbs.follow_ups import rolls as roll_follow_ups
from dh_events.verbs.phrases import roll as roll_phrases
from dh_events.verbs.phrases.shared import payers
from dh_events.verbs.verb import Intent, Verb, intent

GRAMMAR = Grammar(roll_phrases.KEYWORDS, roll_phrases.PATTERNS, roll_phrases.mend)


@intent("roll")
class MakeRoll(Intent):
    who: str
    roll: Roll = Roll()
    foe: bool = False

    def decide(self, draft: Draft) -> None:
        attempt = roll_follow_ups.attempt(draft, self.who, self.roll, self.roll.silent)
        if self.foe:
            self._d20(draft, attempt)
            return
        difficulty = _difficulty(draft, attempt)
        rolled = action_roll.duality_roll(draft, attempt)
        success = action_roll.judge(attempt, rolled.total, rolled.side == "crit", difficulty)
        rolled = evolve(rolled, success=success, difficulty=difficulty)
        draft.emit(rolled)
        action_roll.pay_out(draft, attempt, rolled)
        action_roll.wind_up(draft, attempt, rolled)

    def _d20(self, draft: Draft, attempt: Attempt) -> None:
        foe, roll = attempt.roller, attempt.roll
        if not roll.reaction:
            spotlight.must_act(draft, [draft.able(foe)], roll.free)
        difficulty = _difficulty(draft, attempt)
        rolled = totals.d20(draft, attempt, (), action_roll.prepare(draft, attempt))
        success = action_roll.judge(attempt, rolled.total, rolled.critical, difficulty)
        draft.emit(evolve(rolled, success=success, difficulty=difficulty, reaction=roll.reaction))
        pay_all(draft, foe, roll.then, "feature")
        expire(draft, foe, "roll")

    def acts_for(self) -> set[str | None]:
        return roll_follow_ups.choosers(self.who, self.roll) | payers(self.who, self.roll.costs, self.roll.then)


def _difficulty(draft: Draft, attempt: Attempt) -> int | None:
    roll = attempt.roll
    if roll.versus is None:
        return roll.vs
    other = draft.creature(roll.versus)
    difficulty = action_roll.difficulty_of(draft, attempt, other, attack=False)
    raised = totals.experience_bonus(draft, other, roll.foe_experiences)
    if difficulty is None and other.kind != "pc":
        draft.needs(other, "Difficulty", "difficulty 12", "Give the number: vs 12")
    return None if difficulty is None else difficulty + raised


def _parse(line: Reader, reaction: bool) -> Intent:
    roller = line.table.creatures[line.subject("pc", "foe")]
    found = read(line, GRAMMAR)
    roll = roll_phrases.build(line, found, roller, reaction)
    if roll.foe_experiences and not roll.versus:
        hint = "Name it as the Difficulty: vs knight"
        line.fail("missing_word", "Whose Experience is that?", hint, found.word("foe_experiences"))
    if roll.leader and (host := roll_follow_ups.waiting_group(line, roll.leader)):
        return roll_follow_ups.JoinGroup(host, roller.id, roll)
    return MakeRoll(roller.id, roll, foe=roller.kind == "foe")


ROLL = Verb(
    "roll",
    lambda line: _parse(line, reaction=False),
    "An action roll. Hope, Fear, countdowns and the spotlight follow from it.",
    (
        "roll rune 14 fear  # as announced; `rune 14 with fear` means the same",
        "roll rune 14 hope vs 13  # against a Difficulty; or say `success` or `fail`",
        "roll rune crit",
        "roll rune 5/6 knowledge adv 4 exp scholar  # faces, Hope first; the engine adds them up",
        "roll rune knowledge vs 13  # no result, so the engine throws",
        "roll rune 17 hope help tabby for climb success",
        "roll rune 15/6 hope d20 plus d6 3 +1  # a larger Hope die, and a bonus die",
        "roll tabby 16 hope tag rune  # a Tag Team Roll that Tabby starts",
        "roll rune 9/4 group +1 cost 1 hope then cost 1 stress",
        "roll rune 14 hope vs knight foe exp +2  # against a foe, which spends a Fear on an Experience",
    ),
)
REACT = Verb(
    "react",
    lambda line: _parse(line, reaction=True),
    "A reaction roll, by a PC or a foe. It earns nothing and leaves the spotlight alone.",
    (
        "react rune 17 vs 12",
        "react rune success",
        "react knight 12 vs 13",
        "react tabby 14 vs 12 for rune  # her part in Rune's group action, before his roll or after it",
    ),
)
