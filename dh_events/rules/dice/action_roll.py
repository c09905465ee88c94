"""What a roll costs, how it is judged, and what follows from it."""

from collections.abc import Sequence

from attrs import evolve

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules import countdowns, pools, spotlight
from dh_events.rules.boundaries import TAG_TEAM
from dh_events.rules.conditions import expire
from dh_events.rules.dice import totals
from dh_events.rules.dice.roll import Attempt
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.pools import Cost
from dh_events.state import Creature

BREATH = "breath"


def prepare(draft: Draft, attempt: Attempt) -> int:
    """Pays all that is paid before the dice fall. Answers with what Experiences add."""
    roller, roll = attempt.roller, attempt.roll
    for name in roll.uses:
        features.use(draft, roller, name, priced=not roll.costs)
    if roll.tag:
        if roller.value(TAG_TEAM):
            message = f"{roller.name} has already started a Tag Team Roll this session."
            draft.object("tag_team_used", roller.id, message, "The partner may start it instead.")
        draft.able(draft.creature(roll.tag))
        pools.change(draft, roller, TAG_TEAM, 1, "Tag Team")
        pools.pay(draft, roller, Cost("hope", 3), "Tag Team")
    if roll.helpers and roll.reaction:
        draft.object("no_help", "", "Nobody can help with a reaction roll.", "Leave out `help`.")
    for helper in draft.present(die.who for die in roll.helpers if die.who):
        pools.pay(draft, draft.able(helper), Cost("hope", 1), "help")
    for die in roll.plus:
        if die.token:
            pools.pay(draft, roller, Cost(pools.TOKEN + die.token, 1, die.who), "bonus die", die.face)
    pools.pay_all(draft, roller, roll.costs, "feature")
    return totals.experience_bonus(draft, roller, roll.experiences)


def group_bonus(draft: Draft, attempt: Attempt) -> int | None:
    """The net of a group action's reactions: as stated, else from the reactions made for it."""
    roll, leader = attempt.roll, attempt.roller.id
    if roll.group is not None or roll.reaction:
        return roll.group
    reactions = {who: success for who, success, _, _ in draft.table.reactions if who != leader}
    offered = [who for who, _, _, to in draft.table.reactions if to == leader]
    if roll.group_of is None and not offered:
        return None
    helpers = draft.present(roll.group_of or offered or [who for who in reactions if who in draft.table.creatures])
    for helper in helpers:
        if reactions.get(helper.id) is None:
            message = f"{helper.name} has no reaction roll with a known outcome to add."
            draft.object("no_reaction", helper.id, message, f"First: react {quoted(helper.name)} success")
    return sum({True: 1, False: -1, None: 0}[reactions.get(helper.id)] for helper in helpers)


def difficulty_of(draft: Draft, attempt: Attempt, other: Creature, attack: bool) -> int | None:
    """What the roll must reach against this creature."""
    if other.kind in ("pc", "companion") and attack:
        return other.evasion
    if other.kind == "pc":
        total = next((total for who, _, total, _ in draft.table.reactions if who == other.id), None)
        if total is None:
            message = f"This is judged against {other.name}'s reaction roll, and there is no total yet."
            draft.object("no_reaction", other.id, message, f"First: react {quoted(other.name)} 14", forceable=False)
        return None if total is None else total + (draft.switch("pvp_tie") == "defender")
    if other.kind == "environment" and other.difficulty is None:
        return max((foe.difficulty for foe in draft.table.of_kind("foe") if foe.difficulty), default=None)
    return other.difficulty


def judge(attempt: Attempt, total: int | None, critical: bool, difficulty: int | None) -> bool | None:
    if attempt.roll.verdict is not None:
        return attempt.roll.verdict
    if critical:
        return True
    return None if total is None or difficulty is None else total >= difficulty


def duality_roll(draft: Draft, attempt: Attempt, targets: Sequence[Creature] = ()) -> e.DualityRolled:
    pc, roll = attempt.roller, attempt.roll
    draft.able(pc, also=["blazing"])
    group = group_bonus(draft, attempt)
    if not roll.reaction:
        spotlight.take_turn(draft, pc)
    rolled = totals.duality(draft, attempt, targets, prepare(draft, attempt) + (group or 0))
    blazing = pc.status == "blazing" and not roll.reaction
    return evolve(
        rolled, side="crit" if blazing else rolled.side, reaction=roll.reaction, partner=roll.tag, leader=roll.leader,
        group=None if group is None else group + attempt.joined,
    )  # fmt: skip


def pay_out(draft: Draft, attempt: Attempt, rolled: e.DualityRolled) -> None:
    """Hope, Fear, and a critical's Stress."""
    roll = attempt.roll
    cause = {"hope": "roll with Hope", "fear": "roll with Fear", "crit": "critical"}.get(rolled.side or "")
    if cause and not roll.reaction:
        for pc in draft.present(filter(None, [rolled.who, roll.tag])):
            if rolled.side == "fear":
                pools.gain_fear(draft, 1, cause, pc.id)
            elif roll.bank and pc.id == rolled.who:
                _bank(draft, pc, pools.TOKEN + roll.bank)
            else:
                pools.change(draft, pc, "hope", 1, cause)
            if rolled.side == "crit" and pc.value("stress"):
                pools.change(draft, pc, "stress", -1, cause)
    pools.pay_all(draft, attempt.roller, roll.then, "feature")


def wind_up(draft: Draft, attempt: Attempt, rolled: e.DualityRolled, attack: bool = False) -> None:
    """What waits until the roll has resolved: countdowns, breath and the spotlight."""
    pc, roll = attempt.roller, attempt.roll
    expire(draft, pc, "roll")
    if roll.reaction:
        return
    expire(draft, pc, "act")
    countdowns.after_roll(draft, rolled.success, rolled.side, roll.drives, attack, attempt.throws)
    failed, with_fear = rolled.success is False, rolled.side == "fear"
    if pc.has("underwater"):
        _hold_breath(draft, pc, 1 + (failed + with_fear) * roll.press)
    if pc.status == "blazing":
        pools.set_status(draft, pc, "dead")
    if failed or with_fear:
        draft.emit(e.SpotlightSwung("gm", "Fear" if with_fear else "failure"))
        if roll.press:
            spotlight.move(draft)


def _bank(draft: Draft, pc: Creature, track: str) -> None:
    cap = pools.cap_of(pc, track)
    if cap is not None and pc.value(track) >= cap:
        message = f"{pc.name} already holds {cap} {pools.track_name(track)}, the most allowed."
        draft.object("full", f"{pc.id} {track}", message, "Leave out `bank` to take the Hope.")
    pools.change(draft, pc, track, 1, "banked")


def _hold_breath(draft: Draft, pc: Creature, ticks: int) -> None:
    had = pc.value(BREATH)
    pools.change(draft, pc, BREATH, -min(ticks, had), "underwater")
    if (had == 0) if draft.switch("drowning") == "each_action" else (0 < had <= ticks):
        pools.mark_stress(draft, pc, 1, "out of breath")
