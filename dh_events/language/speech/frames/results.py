"""The result of a roll, which action rolls, reactions, rerolls and attacks all say in the same ways."""

from attrs import Factory, define

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.names import quoted
from dh_events.language.speech.clause import Clause, NoReading, Taken
from dh_events.rules.sheets import TRAITS

_FACES = (
    "hope die? is|of|:|at? N ,|and? ,|and? fear die? is|of|:|at? N",
    "fear die? is|of|:|at? N ,|and? ,|and? hope die? is|of|:|at? N",
    "N on|for? hope die? ,|and? ,|and? N on|for? fear die?",
    "N on|for? fear die? ,|and? ,|and? N on|for? hope die?",
)
_DIFFICULTY = (
    "vs|pass|need? difficulty is|:|at? N",
    "vs|pass evasion is|:? N",
    "vs|pass|need N difficulty?",
    "N difficulty",
)
_WITH_AN_EXPERIENCE = "use|add|with|and|experience|for|on|from|thanks? experience? EXP experience? SIGNED?"


@define
class Result:
    """What was said of a roll. `extras` are the exact phrases for all else, such as help and Experiences."""

    total: int | None = None
    faces: str = ""
    side: str = ""
    success: bool | None = None
    difficulty: int | None = None
    trait: str = ""
    extras: list[str] = Factory(list)

    @property
    def is_said(self) -> bool:
        """Whether there is any result at all. Without one, the exact line would throw dice."""
        return bool(self.total is not None or self.faces or self.side or self.success is not None)

    def phrases(self, succeeded: str = "success", failed: str = "fail") -> str:
        """The result as an exact line says it."""
        words = [self.faces, "" if self.total is None else str(self.total), self.side]
        if self.success is not None and self.side != "crit":
            words.append(succeeded if self.success else failed)
        if self.difficulty is not None:
            words.append(f"vs {self.difficulty}")
        return " ".join(filter(None, [*words, self.trait, *self.extras]))


def take_extras(clause: Clause, who: Id) -> Result:
    """Reads all that goes with a roll but its outcome. That comes later, since these hold numbers and Hope too."""
    result = Result()
    _take_experiences(clause, who, result)
    _take_allies(clause, result)
    for edge in ("adv", "dis"):
        if clause.take(f"with|at? {edge}"):
            result.extras.append(edge)
    trait = clause.take("use|with|on|for? TRAIT check?", "use|with|on|for? spellcast check?")
    if trait:
        result.trait = trait_named(trait.the("TRAIT", "spellcast").key)
    countdown = clause.take(
        "for COUNTDOWN countdown?",
        "to|on COUNTDOWN countdown",
        "to advance COUNTDOWN countdown?",
        "work COUNTDOWN countdown?",
    )
    if countdown:
        result.extras.append(f"for {clause.situation.spelt(*clause.ids(countdown.the('COUNTDOWN')))}")
    difficulty = clause.take(*_DIFFICULTY)
    if difficulty:
        result.difficulty = difficulty.numbers[0]
    return result


def trait_named(word: str) -> str:
    """The exact word for a trait, or for Spellcast, however it was shortened."""
    return next((trait for trait in TRAITS if trait.startswith(word[:3])), "spellcast")


def _take_experiences(clause: Clause, who: Id, result: Result) -> None:
    own = {name.casefold(): bonus for name, bonus in clause.situation.creature(who).sheet.experiences or ()}
    if clause.has("EXP"):
        clause.take("spend|pay|use N? hope to|for|on|and")
    for found in clause.take_all(_WITH_AN_EXPERIENCE):
        name = found.the("EXP").name
        if name.casefold() not in own or found.numbers not in ([], [own[name.casefold()]]):
            raise NoReading
        result.extras.append(f"exp {quoted(name)}")
    if len(own) == 1 and clause.take("use|add|with experience"):
        result.extras.append(f"exp {quoted(next(iter(own)))}")


def _take_allies(clause: Clause, result: Result) -> None:
    spelt = clause.situation.spelt
    helped = (
        "with? help from|by WHO",
        "with? WHO spend|pay N? hope to|and help her|him|them?",
        "with|and|while? WHO help her|him|them?",
    )
    for found in clause.take_all(*helped):
        result.extras += [f"help {spelt(ally)}" for ally in clause.ids(found.the("WHO"))]
    partner = clause.take("tagteam roll? with WHO")
    if partner:
        result.extras.append(f"tag {spelt(clause.one(clause.ids(partner.the('WHO')), Kind.PC))}")


def take_outcome(clause: Clause, result: Result) -> None:
    """Reads the dice, Hope or Fear, and success or failure."""
    take_faces(clause, result)
    said = clause.take_all("with? hope|fear")
    if len(said) > 1 and not all(found.get("with") for found in said):
        raise NoReading  # one is a resource, as in `and I take that Fear`
    sides = {found.the("hope", "fear").is_("hope") for found in said}
    is_critical = bool(clause.take_all("crit"))
    if len(sides) > 1 or (is_critical and sides == {False}):
        raise NoReading
    if is_critical:
        result.side = "crit"
    elif sides:
        result.side = "hope" if sides == {True} else "fear"
    succeeded, failed = clause.take_all("succeed", "pass"), clause.take_all("fail")
    if failed and (succeeded or is_critical):
        raise NoReading
    if succeeded or failed:
        result.success = bool(succeeded)
    _take_total(clause, result)


def take_faces(clause: Clause, result: Result) -> None:
    """Reads the two Duality Dice, and the modifiers that go with them."""
    found = clause.take(*_FACES)
    if found:
        first, second = found.numbers
        result.faces = f"{first}/{second}" if found.the("hope", "fear").is_("hope") else f"{second}/{first}"
    elif found := clause.take("FACES"):
        result.faces = found[0].key
    elif found := clause.take("double N s?"):
        result.faces = f"{found.numbers[0]}/{found.numbers[0]}"
    if result.faces:
        clause.take("dice")
        result.faces += "".join(f" {bonus[0].key}" for bonus in clause.take_all("SIGNED modifier|mod|bonus?"))
        clause.take("modifier|mod|bonus")


def _take_total(clause: Clause, result: Result) -> None:
    if result.faces:
        return
    added_up = clause.take("N SIGNED SIGNED? ,? is|for|total|so|make|to is|total? N", "N SIGNED SIGNED?")
    if added_up:
        result.total = _sum(added_up)
    elif found := clause.take("N to hit", "N"):
        result.total = found.numbers[0]
        clause.take("total")


def _sum(found: Taken) -> int:
    terms = found.numbers
    if found[-1].is_("N"):
        if sum(terms[:-1]) != terms[-1]:
            raise NoReading
        return terms[-1]
    # `8-3` may be two dice.
    if terms[1] < 0 and found[0].end == found[1].start:
        raise NoReading
    return sum(terms)


def check_against(clause: Clause, result: Result, difficulty: int | None) -> None:
    """Asks if the stated outcome is not what the total gives. If it is, the total says all."""
    if result.total is None or result.success is None or difficulty is None or result.side == "crit":
        return
    if result.success != (result.total >= difficulty):
        verdict = "falls short of" if result.success else "meets"
        clause.ask(f"{result.total} {verdict} {difficulty}. Say the total or the outcome, whichever is right.")
    result.success = None


def ask_for_the_rest(clause: Clause, result: Result, who: Id, *, is_reaction: bool = False) -> None:
    """Asks for what the result lacks. Speech never throws dice unasked."""
    needs_side = clause.situation.is_pc(who) and not is_reaction and not result.faces and not result.side
    if not result.is_said:
        clause.ask("What was the total?", blank=clause.adding(", total \t"))
    elif needs_side:
        clause.ask("Hope or Fear?", {side: clause.adding(f"with {side.lower()}") for side in ("Hope", "Fear")})
