"""The part of a recap that is for the GM alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from dh_events import events as e
from dh_events.history.timeline import Timeline
from dh_events.language.names import listed
from dh_projections.audit.rulings import rulings_in
from dh_projections.lens import Lens
from dh_projections.narration.telling import tell
from dh_projections.sessions import Span, Step
from dh_projections.story.moments import of_kind
from dh_projections.story.previously import Statement, scenes
from dh_projections.story.prose import Cast, amount_of, number_word, sentence

_BOUGHT = {
    "seizure": "seizing the spotlight", "extra move": "extra moves", "Experience": "Experiences", "feature": "features",
    "complication": "complications", "ending an effect": "ending effects", "Group Attack": "Group Attacks",
}  # fmt: skip


@frozen
class GmNotes:
    secrets: tuple[Statement, ...]
    fear: tuple[Statement, ...]
    scenes: tuple[Statement, ...]
    spotlight: tuple[Statement, ...]
    rulings: tuple[Statement, ...]


def gm_notes(timeline: Timeline, spans: list[Span], steps: Sequence[Step], cast: Cast) -> GmNotes:
    rulings = (
        Statement(sentence(one.reason) if one.kind == "ruling" else _ruled(one.line, one.reason), (one.number,))
        for one in rulings_in(timeline, spans)
        if one.stands
    )
    lens = cast.lens
    return GmNotes(
        tuple(_secrets(steps, lens)), tuple(_fear(steps, lens)), tuple(_scenes(steps, cast)),
        tuple(_spotlight(steps, lens)), tuple(rulings),
    )  # fmt: skip


def _ruled(line: str, reason: str) -> str:
    return (
        f"{sentence(reason)[:-1]} ({line})."
        if reason and sentence(reason).endswith(".")
        else f"{line} {reason}".strip()
    )


def _secrets(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    for step in steps:
        if step.action.said.secret or any(one.said.secret and not one.struck for one in step.action.follow_ups):
            headline, story, _ = tell(step, lens)
            text = story if headline == "Note" else ": ".join(filter(None, [headline.removeprefix("Met "), story]))
            yield Statement(sentence(text), (step.action.number,))


def _numbers(steps: Sequence[Step], kind: type[e.Event]) -> tuple[int, ...]:
    return tuple(step.action.number for step in steps if of_kind(step, kind))


def _fear(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    earned, bought, lost = Counter[str](), Counter[str](), 0
    for step in steps:
        for gain in of_kind(step, e.FearGained):
            source = lens.name(gain.who, step.before, step.after) if gain.who else ""
            earned[source or ("rests" if gain.cause == "rest" else "other gains")] += gain.amount
            lost += gain.lost
        for spend in of_kind(step, e.FearSpent):
            bought[_BOUGHT.get(spend.cause, spend.cause)] += spend.amount
    for verb, word, counts, kind in (("earned", "from", +earned, e.FearGained), ("spent", "on", +bought, e.FearSpent)):
        parts = [f"{count} {word} {name}" for name, count in counts.most_common()]
        detail = f": {listed(parts)}" if parts[1:] else "".join(f" {word} {name}" for name in counts)
        if parts:
            yield Statement(f"You {verb} {counts.total()} Fear{detail}.", _numbers(steps, kind))
    if lost:
        capped = tuple(step.action.number for step in steps if any(one.lost for one in of_kind(step, e.FearGained)))
        yield Statement(f"{lost} Fear was lost at the cap.", capped)


def _scenes(steps: Sequence[Step], cast: Cast) -> Iterator[Statement]:
    for title, some in scenes(steps, cast)[1:]:
        scene = of_kind(some[0], e.SceneStarted)[0]
        within = [step for step in some if step.before.scene is scene]
        spent = sum(one.amount for step in within for one in of_kind(step, e.FearSpent))
        text = f"{title or 'An untitled scene'}: {spent or 'no'} Fear spent"
        if scene.budget:
            least, most = scene.budget
            how = "under" if spent < least else "over" if spent > most else "within"
            text += f", {how} the {least} to {most} suggested for {scene.tension} tension"
        if spent or scene.budget:
            yield Statement(sentence(text), (some[0].action.number, *_numbers(within, e.FearSpent)))


def _spotlight(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    rolled = [step for step in steps if any(not roll.reaction for roll in of_kind(step, e.DualityRolled))]
    counts = Counter({pc.id: 0 for step in rolled for pc in step.before.party})
    names = {pc.id: lens.name(pc.id, step.before) for step in rolled for pc in step.before.party}
    counts.update(
        who
        for step in rolled
        for roll in of_kind(step, e.DualityRolled)
        for who in (roll.who, roll.partner)
        if who in names
    )
    if len(counts) < 2:
        return
    least, most = min(counts.values()), max(counts.values())
    quiet, busy = (listed(names[id] for id, count in counts.items() if count == n) for n in (least, most))
    text = f"{quiet} had the spotlight least, with {amount_of(least, 'action roll')}"
    text += f" against {number_word(most)} for {busy}."
    text = text if least < most else f"Everybody had the spotlight equally, with {amount_of(most, 'action roll')} each."
    yield Statement(text, tuple(step.action.number for step in rolled))
