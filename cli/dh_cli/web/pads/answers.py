"""The one pad for an action with several targets: each one's reaction and armor, with the HP that it would mark."""

from collections.abc import Iterator
from typing import NamedTuple

from dh_cli.pending.cues import Cue, cues_for
from dh_cli.pending.trials import left_by_trial, trial_of
from dh_cli.web.pads.opened import Opened, Values, gone
from dh_cli.web.placing import answers_to
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.grammar.spelling import typed
from dh_events.grammar.words import THEN
from dh_events.history.records import GM
from dh_projections.audit.plays import record_in_words
from dh_projections.lens import lens_for
from dh_projections.narration.pending import Awaited, Wait


class Choice(NamedTuple):
    """One way to answer. It sends a `line`, if it has one, and declines what is `declining`. `hp` may be unknown."""

    label: str
    line: str
    hp: int | None
    declining: tuple[str, ...] = ()


def targets(opened: Opened) -> Values:
    """The action in words, and each target with their cue and choices, which one who has answered lacks."""
    number, view = opened.number("on"), view_of(opened.call.campaign)
    cues = {cue.who: cue for cue in answers_to(number, cues_for(opened.call.campaign, GM))}
    action = view.read(lambda timeline: timeline.actions.get(number))
    if not (cues and action):
        raise gone()
    ids = {event.who for event in action.events if isinstance(event, e.ReactionAsked | e.DamageTaken)}
    ids |= {roll.who for roll in action.events if isinstance(roll, e.DualityRolled | e.D20Rolled) and roll.reaction}
    aimed_at = [creature for creature in opened.table.creatures.values() if creature.id in ids]
    return {
        "on": number,
        "action": view.read(lambda timeline: record_in_words(timeline, timeline.record(number), lens_for("gm"))),
        "left": len(cues),
        "rows": [
            (one.id, one.name, cues.get(one.id), list(_choices(opened, cues[one.id])) if one.id in cues else [])
            for one in aimed_at
        ],
    }


def _choices(opened: Opened, cue: Cue) -> Iterator[Choice]:
    assert cue.wait
    who, number = cue.wait.who, cue.wait.number
    name = typed(opened.table.name_of(who) or "")
    armor, no_armor = f"armor {name} on {number}", (Wait(Awaited.ARMOR, who, number=number).id,)
    if isinstance(cue.wait.event, e.DamageTaken):
        yield Choice("Takes it", "", cue.wait.event.hp, no_armor)
        yield Choice("Armor", armor, cue.hp)
        return
    for label, verdict in (("Passes", "success"), ("Fails", "fail")):
        react = f"react {name} {verdict} on {number}"
        bare, armored = (_hp_marked(opened, line, who) for line in (react, f"{react}{THEN}{armor}"))
        yield Choice(label, react, bare, no_armor)
        if bare and armored is not None:
            yield Choice(f"{label}, armor", f"{react}{THEN}{armor}", armored)


def _hp_marked(opened: Opened, line: str, who: Id) -> int | None:
    after = left_by_trial(trial_of(opened.call.campaign, line), who)
    return None if after is None else after.value(Track.HP) - opened.table.creatures[who].value(Track.HP)
