"""The part of a recap that is for the GM alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, NoteKind
from dh_events.grammar.names import listed
from dh_events.history.timeline import Timeline
from dh_projections.audit.rulings import Ruling, RulingKind, rulings_in
from dh_projections.lens import Lens
from dh_projections.narration.action_summary import tell
from dh_projections.narration.lead_event import leading
from dh_projections.narration.words import counted, joined
from dh_projections.numbers.odds import chance_of_success
from dh_projections.sessions import Span
from dh_projections.steps import Step
from dh_projections.story.moments import long_odds
from dh_projections.story.played import Played
from dh_projections.story.previously import scenes
from dh_projections.story.prose import amount_of, sentence
from dh_projections.story.statements import Statement

# What Fear was spent on, by the cause of the spending.
_BOUGHT: dict[str, str] = {
    Cause.SEIZURE: "seizing the spotlight",
    Cause.EXTRA_MOVE: "extra moves",
    Cause.EXPERIENCE: "Experiences",
    Cause.FEATURE: "features",
    Cause.COMPLICATION: "complications",
    Cause.ENDING_AN_EFFECT: "ending effects",
    Cause.GROUP_ATTACK: "Group Attacks",
}


@frozen
class GmNotes:
    """What was secret, where the Fear came from and went, who had the spotlight least, and what was ruled."""

    secrets: tuple[Statement, ...]
    fear: tuple[Statement, ...]
    scenes: tuple[Statement, ...]
    spotlight: tuple[Statement, ...]
    rulings: tuple[Statement, ...]
    # The exact chance of each success against long odds.
    odds: tuple[Statement, ...] = ()
    # What was made ready for later, and so is not in the players' recap or replay.
    prepared: tuple[Statement, ...] = ()
    # The lines that nobody has sorted, of which the recap knows nothing.
    unsorted: tuple[Statement, ...] = ()


def gm_notes(timeline: Timeline, spans: list[Span], sessions: Sequence[Played], lens: Lens) -> GmNotes:
    """The GM's notes on these sessions."""
    steps = [step for session in sessions for step in session.steps]
    standing = [ruling for ruling in rulings_in(timeline, spans) if ruling.stands]
    return GmNotes(
        secrets=tuple(_secrets(steps, lens)),
        fear=(*_fear_earned(steps, lens), *_fear_spent(steps), *_fear_lost(steps)),
        scenes=tuple(_fear_by_scene(steps, lens)),
        spotlight=tuple(_spotlight(steps, lens)),
        rulings=tuple(Statement(_ruled(ruling), (ruling.number,)) for ruling in standing),
        odds=tuple(_odds(steps, lens)),
        prepared=tuple(summed_up(step, lens) for step in sessions[-1].prepared),
        unsorted=tuple(
            Statement(f"#{line.number}: {line.text}", (line.number,)) for line in sessions[-1].closing.unsorted.values()
        ),
    )


def summed_up(step: Step, lens: Lens) -> Statement:
    """An action in one sentence: what it was, and its words."""
    return Statement(sentence(joined(": ", _heading(step, lens), lens.story(step))), (step.number,))


def _odds(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    for step in steps:
        for roll in step.events_of(e.DualityRolled):
            chance = chance_of_success(roll)
            if chance is not None and long_odds(roll):
                exactly = f"{round(100 * float(chance), 1):g}%, or {chance.numerator} in {chance.denominator}"
                name = lens.name(roll.who, step.before)
                yield Statement(f"{name} beat long odds ({exactly}) in #{step.number}.", (step.number,))


def _ruled(ruling: Ruling) -> str:
    reason = sentence(ruling.reason)
    if ruling.kind is RulingKind.RULING:
        return reason
    if ruling.reason and reason.endswith("."):
        return f"{reason.removesuffix('.')} ({ruling.line})."
    return f"{ruling.line} {ruling.reason}".strip()


def _secrets(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    for step in steps:
        if any(part.said.secret and not part.struck for part in step.action.parts()):
            yield summed_up(step, lens)


def _heading(step: Step, lens: Lens) -> str:
    """What a secret is listed under: an NPC's name, nothing for a plain note, and otherwise its headline."""
    match leading(step.action.events):
        case e.NpcMet(who):
            return lens.name(who, step.before, step.after)
        case e.Prepared(verb, name):
            return name or ("" if verb == "note" else verb)
        case e.Noted(NoteKind.NOTE, who=()) if not step.action.said.on:
            return ""
    return tell(step, lens).headline


def _numbers_holding(steps: Sequence[Step], kind: type[e.Event]) -> tuple[int, ...]:
    return tuple(step.number for step in steps if step.holds(kind))


def _fear_earned(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    earned = Counter[str]()
    for step in steps:
        for gain in step.events_of(e.FearGained):
            if gain.who:
                source = lens.name(gain.who, step.before, step.after)
            elif gain.cause == Cause.REST:
                source = "rests"
            else:
                source = "other gains"
            earned[f"from {source}"] += gain.amount
    if earned.total():
        yield Statement(f"You earned {_itemised(earned)}.", _numbers_holding(steps, e.FearGained))


def _fear_spent(steps: Sequence[Step]) -> Iterator[Statement]:
    spent = Counter[str]()
    for step in steps:
        for spend in step.events_of(e.FearSpent):
            spent[f"on {_BOUGHT.get(spend.cause, spend.cause)}"] += spend.amount
    if spent.total():
        yield Statement(f"You spent {_itemised(spent)}.", _numbers_holding(steps, e.FearSpent))


def _itemised(fear: Counter[str]) -> str:
    """A sum of Fear with its parts, such as "3 Fear: 2 from Isra and 1 from rests"."""
    amounts = {item: amount for item, amount in fear.most_common() if amount}
    if len(amounts) == 1:
        return f"{fear.total()} Fear {listed(amounts)}"
    return f"{fear.total()} Fear: {listed(f'{amount} {item}' for item, amount in amounts.items())}"


def _fear_lost(steps: Sequence[Step]) -> Iterator[Statement]:
    capped = [step for step in steps if any(gain.lost for gain in step.events_of(e.FearGained))]
    if capped:
        lost = sum(gain.lost for step in capped for gain in step.events_of(e.FearGained))
        yield Statement(f"{lost} Fear was lost at the cap.", tuple(step.number for step in capped))


def _fear_by_scene(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    for chapter in scenes(steps, lens)[1:]:
        opening = chapter.steps[0]
        scene = opening.events_of(e.SceneStarted)[0]
        within = [step for step in chapter.steps if step.before.scene is scene]
        spent = sum(spend.amount for step in within for spend in step.events_of(e.FearSpent))
        text = f"{chapter.title or 'An untitled scene'}: {spent or 'no'} Fear spent"
        if scene.budget:
            text += f", {_against_budget(spent, scene)}"
        if spent or scene.budget:
            yield Statement(sentence(text), (opening.number, *_numbers_holding(within, e.FearSpent)))


def _against_budget(spent: int, scene: e.SceneStarted) -> str:
    least, most = scene.budget
    if spent < least:
        how = "under"
    elif spent > most:
        how = "over"
    else:
        how = "within"
    return f"{how} the {least} to {most} suggested for {scene.tension} tension"


def _spotlight(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    rolled = [step for step in steps if any(not roll.reaction for roll in step.events_of(e.DualityRolled))]
    names = {pc.id: lens.name(pc.id, step.before) for step in rolled for pc in step.before.party}
    if len(names) < 2:
        return
    turns: Counter[Id | None] = Counter()
    for step in rolled:
        for roll in step.events_of(e.DualityRolled):
            turns.update([roll.who, roll.partner])

    least = min(turns[pc] for pc in names)
    most = max(turns[pc] for pc in names)
    rolls = amount_of(least, "action roll")
    if least == most:
        text = f"Everybody had the spotlight equally, with {rolls} each."
    else:
        quiet = listed(name for pc, name in names.items() if turns[pc] == least)
        busy = listed(name for pc, name in names.items() if turns[pc] == most)
        text = f"{quiet} had the spotlight least, with {counted(least, 'action roll')} against {most} for {busy}."
    yield Statement(text, tuple(step.number for step in rolled))
