"""`assist`, `team` and `lead`: teamwork that is declared first, and joins the roll when that comes."""

from dh_events.events import Pledged
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, PledgeKind
from dh_events.grammar.phrases import Grammar, Slots, bare_number, number, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.rules.dice import action_roll
from dh_events.rules.draft import Draft
from dh_events.rules.pledges import end_pledge
from dh_events.verbs.phrases import shared
from dh_events.verbs.verb import Choosers, Intent, Verb, intent


@intent("assist")
class Assist(Intent):
    """Help for an ally's next action roll. `face` is that of the helper's die, if it has been rolled."""

    who: Id
    ally: Id
    sides: int = 6
    face: int | None = None

    def decide(self, draft: Draft) -> None:
        """Has the helper pay now."""
        helper, ally = draft.creature(self.who), draft.creature(self.ally)
        if any((one.who, one.kind, one.to) == (self.who, PledgeKind.HELP, self.ally) for one in draft.table.pledges):
            draft.object("said_twice", self.who, f"{helper.name} is already helping {ally.name}.", forceable=False)
        draft.emit(Pledged(self.who, PledgeKind.HELP, self.ally, self.sides, self.face))
        action_roll.pay_to_help(draft, helper)

    def acts_for(self) -> Choosers:
        """The helper."""
        return {self.who}


@intent("team")
class TeamUp(Intent):
    """A Tag Team that `who` starts. The next action roll by either is the result that they choose."""

    who: Id
    ally: Id

    def decide(self, draft: Draft) -> None:
        """Has the one who starts it pay now."""
        pc = draft.able(draft.creature(self.who))
        for pledge in draft.table.pledges:
            if pledge.kind == PledgeKind.TAG_TEAM and {pledge.who, pledge.to} & {self.who, self.ally}:
                draft.object("said_twice", self.who, "One of them is already in a Tag Team.", forceable=False)
        draft.emit(Pledged(self.who, PledgeKind.TAG_TEAM, self.ally))
        action_roll.start_tag_team(draft, pc, partner=self.ally)

    def acts_for(self) -> Choosers:
        """The one who starts it, since the partner pays nothing."""
        return {self.who}


@intent("lead")
class Lead(Intent):
    """A group action. Until the leader rolls, the other PCs' reaction rolls are their part in it."""

    who: Id
    difficulty: int | None = None

    def decide(self, draft: Draft) -> None:
        """Opens it, in place of any other."""
        draft.able(draft.creature(self.who))
        for pledge in draft.table.pledges:
            if pledge.kind == PledgeKind.LEAD:
                end_pledge(draft, pledge, lapsed=True)
        draft.emit(Pledged(self.who, PledgeKind.LEAD, self.who, difficulty=self.difficulty))

    def acts_for(self) -> Choosers:
        """The leader, and the GM if it sets a Difficulty."""
        return {self.who} if self.difficulty is None else {self.who, None}


def _ally(reader: Reader) -> Slot | None:
    ally = reader.maybe_name(Kind.PC)
    return Slot("ally", ally) if ally else None


def _die(reader: Reader) -> Slot | None:
    sides = shared.maybe_die(reader)
    return Slot("sides", sides) if sides else None


def _check_ally(reader: Reader, slots: Slots, who: Id) -> None:
    if "ally" not in slots:
        reader.missing("the ally's name")
    if slots["ally"] == who:
        reader.fail("two_readings", "The ally must be another PC.", "Check the names.", word=slots.word("ally"))


def _read_assist(reader: Reader) -> Assist:
    who = reader.subject(Kind.PC)
    slots = read(reader, Grammar(patterns=[_die, bare_number("face"), _ally]))
    _check_ally(reader, slots, who)
    assist = Assist(who, **slots)
    if assist.face is not None and not 1 <= assist.face <= assist.sides:
        message = f"A d{assist.sides} cannot show {assist.face}."
        reader.fail("out_of_range", message, "Check the face.", word=slots.word("face"))
    return assist


def _read_team(reader: Reader) -> TeamUp:
    who = reader.subject(Kind.PC)
    slots = read(reader, Grammar(patterns=[_ally]))
    _check_ally(reader, slots, who)
    return TeamUp(who, slots["ally"])


def _read_lead(reader: Reader) -> Lead:
    who = reader.subject(Kind.PC)
    return Lead(who, **read(reader, Grammar({"vs": number("difficulty")})))


ASSIST = Verb(
    "assist",
    _read_assist,
    "A PC pays a Hope now, to help with an ally's next action roll.",
    ("assist tabby rune", "assist tabby rune 4  # with the face of the d6"),
)
TEAM = Verb(
    "team",
    _read_team,
    "A PC pays for a Tag Team now. The next action roll by either of the two counts for both.",
    ("team tabby rune",),
)
LEAD = Verb(
    "lead",
    _read_lead,
    "Starts a group action. The others' reaction rolls then count towards the leader's next action roll.",
    ("lead rune", "lead rune vs 13  # the Difficulty of every roll that states none"),
)
