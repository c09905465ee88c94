"""Action rolls, reaction rolls, and what is said of one afterwards."""

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, PledgeKind
from dh_events.language.speech import leftovers
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.frames import results
from dh_events.language.speech.parts import Part
from dh_events.language.speech.situation import events_of


def roller(clause: Clause) -> tuple[Id, list[str]]:
    """Who rolls, and the exact phrase for a partner in a Tag Team."""
    ordered = clause.peek("roll|react|reroll WHO")
    if ordered and ordered[0] is clause.opener():
        clause.mark_read(ordered[1:])
        clause.subject_ids = clause.ids(ordered[1])
        return clause.one(clause.subject_ids, Kind.PC, Kind.FOE), []
    is_for_another = clause.items[0].is_("with") or (clause.items[0].is_("it", "i") and clause.peek("for WHO"))
    if is_for_another and not clause.situation.me:
        clause.take("it|i")
    ids = () if is_for_another and not clause.has("i") else clause.subject()
    if not ids:
        named = clause.take("for|by|from WHO", "on WHO 's", "tagteam roll|:|,? WHO")
        if named is None and (named := clause.peek("WHO roll|get|succeed|fail|crit")):
            clause.mark_read(named[:1])
        ids = clause.subject_ids = clause.ids(named.the("WHO")) if named else clause.unspoken_subject()
        if named and named.get("tagteam") and len(ids) == 2:
            return ids[0], [f"tag {clause.situation.spelt(ids[1])}"]
    if len(ids) == 2 and clause.take("make|do|use? tagteam"):
        payer = clause.take("WHO pay|start|lead it|that?")
        if payer and payer[0].ids not in (ids[:1], ids[1:]):
            raise NoReading
        ids = ids[::-1] if payer and payer[0].ids == ids[1:] else ids
        return ids[0], [f"tag {clause.situation.spelt(ids[1])}"]
    return clause.one(ids, Kind.PC, Kind.FOE), []


def roll(clause: Clause) -> list[Part]:
    """`Vey rolls agility, 15 with hope`, `Rune saves`, `Vey rerolls and gets 16 with hope`."""
    situation = clause.situation
    if clause.has("hope", "fear") and not _is_surely_a_roll(clause):
        raise NoReading
    first = clause.opener()
    latest = _latest_roller(clause) if first and first.is_("reroll") and not clause.has("WHO") else None
    who, partner = (latest, []) if latest else roller(clause)
    result = results.take_extras(clause, who)
    result.extras += partner
    is_reroll = bool(clause.take_all("reroll"))
    saved = clause.take_all("make|pass? react roll|check?")
    is_named = bool(clause.take_all("make|do? action? roll|check") or saved or is_reroll or result.trait or partner)
    opponent = clause.take("vs WHO|PLACE")
    results.take_outcome(clause, result)
    if result.is_said:
        clause.take_all("get|with|for|on|roll|land", "make|do it|that?")
    if saved and not result.is_said and any(_says_it_worked(item.key) for found in saved for item in found):
        result.success = True
    leader = _leader_of(clause, who)
    is_reaction = bool(saved) or situation.is_foe(who) or leader is not None
    if not is_named and not _needs_no_verb(result, is_pc=situation.is_pc(who), is_reaction=is_reaction):
        raise NoReading
    if situation.is_foe(who) and not (saved or is_reroll):
        raise NoReading
    if opponent:
        result.extras.append(f"vs {situation.spelt(*clause.ids(opponent.the('WHO', 'PLACE')))}")
    unread = list(clause.unread())
    if leftovers.tells_of_a_blow(unread) and not saved:
        raise NoReading
    clause.has_inner_story = True
    if saved and not leftovers.is_story(unread, clause.sentence.cast):
        clause.take("to dodge")
    results.check_against(clause, result, result.difficulty)
    results.ask_for_the_rest(
        clause, result, who, is_reaction=is_reaction or _last_roll_was_a_reaction(clause, is_reroll)
    )
    if is_reaction and result.side in ("hope", "fear"):
        result.side = ""
    verb = "react" if is_reaction else "roll"
    return [Part(f"{'reroll' if is_reroll else verb} {situation.spelt(who)} {result.phrases()}")]


def _latest_roller(clause: Clause) -> Id | None:
    actions = clause.situation.since_the_last_roll()
    return clause.situation.me or next(
        (roll.who for action in actions for roll in events_of(action, e.DualityRolled)), None
    )


def _is_surely_a_roll(clause: Clause) -> bool:
    """`Vey 14 fear` is a roll. `Vey gets 2 hope` is not, and no PC holds more than 6."""
    if clause.has("roll", "reroll", "react", "check", "TRAIT", "succeed", "fail", "pass", "crit", "FACES", "EXP"):
        return True
    if clause.peek("with hope|fear", "N hope ,|and? N fear", "hope die? N ,|and? fear die? N"):
        return True
    found = clause.peek("N ,? fear|hope")
    is_too_many = (
        found
        and found.numbers[0] > 6
        and (clause.has("WHO") or clause.situation.subject)
        and not clause.peek("at|has|to N")
    )
    return bool(found and (found[-1].key in ("h", "f", "wh", "wf") or is_too_many))


def _says_it_worked(word: str) -> bool:
    return word in ("saves", "saved", "makes", "made", "passes", "passed")


def _needs_no_verb(result: results.Result, *, is_pc: bool, is_reaction: bool) -> bool:
    if result.side == "crit" or result.faces:
        return is_pc
    if result.side:
        return result.total is not None or result.success is not None
    return result.total is not None and (result.difficulty is not None or result.success is not None or is_reaction)


def _leader_of(clause: Clause, who: Id) -> Id | None:
    """The leader of the group roll that is being built up, if this is somebody else."""
    leaders = [pledge.who for pledge in clause.table.pledges if pledge.kind == PledgeKind.LEAD]
    return leaders[0] if leaders and who != leaders[0] and clause.situation.is_pc(who) else None


def _last_roll_was_a_reaction(clause: Clause, is_reroll: bool) -> bool:
    rolls = (roll for action in clause.situation.earlier() for roll in events_of(action, e.DualityRolled))
    return is_reroll and next((roll.reaction for roll in rolls), False)


def verdict(clause: Clause) -> list[Part]:
    """`That fails`, `it's a hit`, `Vey succeeds`: the outcome of a roll that is already in."""
    last = next((action for action in clause.situation.since_the_last_roll() if _open_roll(action.events)), None)
    rolled = _open_roll(last.events) if last else None
    if rolled is None:
        raise NoReading
    first = clause.opener()
    if first and first.is_("WHO") and not first.is_("it") and clause.subject() != (rolled.who,):
        raise NoReading
    clause.take("that roll|attack?")
    found = clause.need(
        "doesnt succeed|hit|pass|work|works", "not enough", "succeed|fail|hit|miss|pass|works|worked|enough"
    )
    failed = found.get("fail", "miss", "doesnt", "not")
    clause.take(", that|he|she|they? " + ("fail|miss" if failed else "succeed|hit"))
    return [Part("fail" if failed else "success")]


def _open_roll(events: tuple[e.Event, ...]) -> e.DualityRolled | e.D20Rolled | None:
    rolls = [event for event in events if isinstance(event, e.DualityRolled | e.D20Rolled)]
    return rolls[0] if rolls and rolls[0].success is None else None


def bonus(clause: Clause) -> list[Part]:
    """`Add 2 to Vey's roll`."""
    found = clause.need(
        "WHO add|get N|SIGNED to|on that|last? roll",
        "add|give N|SIGNED to|on WHO? that|last? roll",
        "SIGNED to|on WHO? that|last? roll",
    )
    named = found.get("WHO")
    rolls = [roll for action in clause.situation.since_the_last_roll() for roll in events_of(action, e.DualityRolled)]
    who = clause.one(clause.ids(named) if named else tuple(roll.who for roll in rolls[:1]))
    return [Part(f"bonus {clause.situation.spelt(who)} {found.numbers[0]:+d}")]
