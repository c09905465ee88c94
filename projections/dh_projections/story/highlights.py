"""A moment in the recap for each PC."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from dh_events import events as e
from dh_events.events.ids import Id
from dh_projections.steps import Step
from dh_projections.story.candidates import Candidate, candidates
from dh_projections.story.cast import Cast
from dh_projections.story.moments import Moment, moments, rolls_in_brief
from dh_projections.story.previously import Statement

# What a moment loses for having been told already.
_REPEATING = 50
# A deed in the GM's words is weighed against moments: less this much or, if its roll failed, at this weight.
_RETOLD = 25
_FAILED = 10


def highlights(
    names: Mapping[Id, str], steps: Sequence[Step], *, turning: Sequence[Moment], cast: Cast
) -> Iterator[Statement]:
    """The best sentence about each of these PCs, where possible one that is not already a turning point."""
    told = {moment.number for moment in turning}

    def worth(candidate: Candidate) -> int:
        return candidate.weight if told.isdisjoint(candidate.actions) else candidate.weight - _REPEATING

    offers = _offers_by_pc(steps, cast)
    for pc, name in names.items():
        naming_them = [candidate for candidate in offers[pc] if name in candidate.text]
        if naming_them:
            best = max(naming_them, key=worth)
            told.update(best.actions)
            yield Statement(best.text, best.actions)
            continue
        rolled = [(step, roll) for step in steps for roll in cast.lens.shown(step, e.DualityRolled) if roll.who == pc]
        if rolled:
            text = rolls_in_brief(name, [roll for _, roll in rolled])
            yield Statement(text, tuple(step.number for step, _ in rolled))


def _offers_by_pc(steps: Sequence[Step], cast: Cast) -> defaultdict[Id, list[Candidate]]:
    offers: defaultdict[Id, list[Candidate]] = defaultdict(list)
    for step in steps:
        for moment in moments(step, cast):
            for pc in moment.pcs:
                offers[pc].append(Candidate(moment.stake, moment.text, (moment.number,)))

    failed = {step.number for step in steps for roll in step.events_of(e.DualityRolled) if roll.success is False}
    for candidate in candidates(steps, cast):
        if candidate.pc:
            weight = _FAILED if candidate.actions[0] in failed else candidate.weight - _RETOLD
            offers[candidate.pc].append(candidate._replace(weight=weight))
    return offers
