"""The learnt weights, and how a linear model labels with them."""

import heapq
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, log
from operator import itemgetter
from typing import Any, NamedTuple

import msgpack

from dh_events.speech.anchors import KnownWords
from dh_events.speech.evidence import WordClasses

# A weight is stored as one byte: this many steps to a unit, about the middle of its range.
STEPS = 16
MIDDLE = 128
# A labelling that is this far behind the best is given up.
_BEAM = 9 * STEPS


class Labelling(NamedTuple):
    """Labels for a row of tokens. `score` is the logarithm of its odds against the best, and so never above 0."""

    score: float
    labels: tuple[str, ...]


class Linear:
    """One model. A piece of evidence has pairs of bytes: a label's index, and its weight for that label."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self._labels: list[str] = stored["labels"]
        self._weights: dict[str, bytes] = stored["weights"]
        self._transitions: list[list[int]] = stored["transitions"]

    def _scores(self, evidence: Sequence[str]) -> list[int]:
        scores = [0] * len(self._labels)
        for pairs in filter(None, map(self._weights.get, evidence)):
            for label, weight in zip(pairs[::2], pairs[1::2], strict=True):
                scores[label] += weight - MIDDLE
        return scores

    def chances(self, evidence: Sequence[str]) -> dict[str, float]:
        """The logarithm of each label's probability, for one thing by itself."""
        scores = [score / STEPS for score in self._scores(evidence)]
        top = max(scores)
        total = top + log(sum(exp(score - top) for score in scores))
        return {label: score - total for label, score in zip(self._labels, scores, strict=True)}

    def best(self, rows: Sequence[Sequence[str]], count: int) -> list[Labelling]:
        """The best few labellings of a row of tokens."""
        paths: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        for evidence in rows:
            scores = self._scores(evidence)
            floor = max(scores) - 3 * _BEAM
            likely = [(label, score) for label, score in enumerate(scores) if score > floor]
            longer = []
            for total, path in paths:
                moves = self._transitions[path[-1]] if path else [0] * len(scores)
                longer += [(total + moves[label] + score, path, label) for label, score in likely]
            kept = heapq.nlargest(4 * count + 6, longer, key=itemgetter(0))
            paths = [(total, (*path, label)) for total, path, label in kept if total > kept[0][0] - _BEAM]
        top = paths[0][0]
        return [
            Labelling((total - top) / STEPS, tuple(self._labels[at] for at in path)) for total, path in paths[:count]
        ]


class Model(NamedTuple):
    """`phrases` cuts a text up, `kinds` says what each phrase is, and `roles` what each of its tokens is for."""

    phrases: Linear
    kinds: Linear
    roles: Linear
    families: dict[str, str]
    # For some kinds, the words of which a phrase must have one.
    needs: dict[str, list[str]]
    classes: WordClasses
    known: KnownWords


@cache
def model() -> Model:
    """The model that `make train` last wrote."""
    stored = msgpack.unpackb(files(__package__).joinpath("weights.msgpack").read_bytes())
    phrases, kinds, roles = (Linear(stored[name]) for name in ("phrases", "kinds", "roles"))
    known = KnownWords(stored["classes"], frozenset(stored["of_facts"]))
    return Model(phrases, kinds, roles, stored["families"], stored["needs"], stored["classes"], known)
