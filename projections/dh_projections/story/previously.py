"""The passage that a GM reads aloud: their own story text, scene by scene, cut to length."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from dh_events import events as e
from dh_projections.lens import Lens
from dh_projections.narration.words import capital
from dh_projections.steps import Step
from dh_projections.story.candidates import Candidate, bare_rolls, candidates
from dh_projections.story.cast import Cast

_MOST_WORDS = 220
# What a sentence loses for each weightier one in its chapter, so that no chapter takes all the words.
_CROWDING = 4


@frozen
class Statement:
    """A sentence, and the numbers of the actions that it rests on."""

    text: str
    actions: tuple[int, ...]


@frozen
class Passage:
    """What is told of one scene or session."""

    title: str
    sentences: tuple[Statement, ...]


class Chapter(NamedTuple):
    """The steps of one scene or session, under its title."""

    title: str
    steps: list[Step]


class _Bid(NamedTuple):
    """A sentence's claim to a place. Bids sort with the strongest first."""

    is_runner_up: bool
    weakness: int
    chapter: int
    position: int


def scenes(steps: Sequence[Step], lens: Lens) -> list[Chapter]:
    """Steps divided by scene. The first chapter, which may be empty, holds those before any scene."""
    chapters = [Chapter("", [])]
    for step in steps:
        for scene in step.events_of(e.SceneStarted):
            chapters.append(Chapter(capital(lens.text(scene.title, scene.secret)), []))
        chapters[-1].steps.append(step)
    return chapters


def previously(chapters: Sequence[Chapter], cast: Cast) -> tuple[Passage, ...]:
    """A passage for each chapter. Each gets its best sentence first, and the words left go to the weightiest."""
    offers = [list(candidates(chapter.steps, cast)) or list(bare_rolls(chapter.steps, cast)) for chapter in chapters]
    places = _places_won(offers)
    passages = []
    for index, chapter in enumerate(chapters):
        winners = [candidate for position, candidate in enumerate(offers[index]) if (index, position) in places]
        if winners:
            passages.append(Passage(chapter.title, tuple(Statement(winner.text, winner.actions) for winner in winners)))
    return tuple(passages)


def _places_won(offers: list[list[Candidate]]) -> set[tuple[int, int]]:
    """The chapter and position of each sentence that fits. No sentence is said twice."""
    places: set[tuple[int, int]] = set()
    said: set[str] = set()
    words = 0
    for bid in sorted(_bids(offers)):
        text = offers[bid.chapter][bid.position].text
        length = len(text.split())
        if text not in said and (not places or words + length <= _MOST_WORDS):
            places.add((bid.chapter, bid.position))
            said.add(text)
            words += length
    return places


def _bids(offers: list[list[Candidate]]) -> list[_Bid]:
    bids = []
    for chapter, offered in enumerate(offers):
        weightiest_first = sorted((-candidate.weight, position) for position, candidate in enumerate(offered))
        for rank, (_, position) in enumerate(weightiest_first):
            weakness = _CROWDING * rank - offered[position].weight
            bids.append(_Bid(is_runner_up=rank > 0, weakness=weakness, chapter=chapter, position=position))
    return bids
