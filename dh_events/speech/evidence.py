"""What the tagger's three models see of a token or a phrase. Training and reading both get it from here."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import pairwise

from dh_events.speech.tokens import Token

# The lists of the corpus that each word is in. A word that is in the corpus but in no list has none.
WordClasses = Mapping[str, Sequence[str]]
UNKNOWN = "_"
_SIZES = (1, 2, 3, 4, 5, 7, 10, 21, 31)
_LANDMARKS = frozenset(
    {"hope", "fear", "stress", "hp", "armor", "damag", "crit", "against", "miss", "hit", "fail", "success", "not", "if"}
)


def keys_of(tokens: Sequence[Token], classes: WordClasses) -> list[str]:
    """Each token's key, with one key for all the words that the corpus lacks."""
    return [token.key if token.key in classes or token.key.isupper() else UNKNOWN for token in tokens]


def _is_a_landmark(key: str) -> bool:
    return key.isupper() or key in _LANDMARKS


def _sized(token: Token, key: str) -> str:
    if key == "N":
        return f"N{bisect(_SIZES, token.values[0])}"
    return f"{key}s" if token.is_plural else key


def of_tokens(tokens: Sequence[Token], classes: WordClasses) -> list[list[str]]:
    """For each token: itself, its neighbours, and the nearest names, numbers and tracks on either side."""
    keys = keys_of(tokens, classes)
    padded = ["^", "^", *keys, "$", "$"]
    marks = [at for at, key in enumerate(keys) if _is_a_landmark(key)]
    rows = []
    for at, (token, key) in enumerate(zip(tokens, keys, strict=True)):
        far_left, left, _, right, far_right = padded[at : at + 5]
        split = bisect(marks, at)
        earlier = [keys[mark] for mark in marks[max(split - 3, 0) : split] if mark != at] or ["^"]
        later = [*(keys[mark] for mark in marks[split : split + 2]), "$", "$"]
        row = [f"w {key}", f"l {left}", f"r {right}", f"ll {far_left}", f"rr {far_right}"]
        row += [
            f"lw {left} {key}",
            f"wr {key} {right}",
            f"llw {far_left} {left} {key}",
            f"wrr {key} {right} {far_right}",
        ]
        row += [f"rs {right} {far_right}", f"e {earlier[-1]}", f"n {later[0]} {later[1]}"]
        if _is_a_landmark(key) or not key.isalpha():
            row += [f"ew {earlier[-1]} {key}", f"wn {key} {later[0]}", f"lwr {left} {key} {right}"]
            row += [f"eew {' '.join(earlier[-2:])} {key}", f"s {_sized(token, key)}", f"ls {left} {_sized(token, key)}"]
        for side, word in (("c", key), ("cl", left), ("cr", right), ("crr", far_right)):
            row += [f"{side} {name}" for name in classes.get(word, ())]
        rows.append(row)
    return rows


def of_roles(tokens: Sequence[Token], kind: str, classes: WordClasses) -> list[list[str]]:
    """As `of_tokens`, for the tokens of one phrase, whose kind is known."""
    keys = keys_of(tokens, classes)
    rows = of_tokens(tokens, classes)
    for at, (row, key) in enumerate(zip(rows, keys, strict=True)):
        left, right = keys[at - 1] if at else "^", keys[at + 1] if at + 1 < len(keys) else "$"
        row += [f"k {kind}", f"kw {kind} {key}", f"kl {kind} {left}", f"kr {kind} {right}"]
        if key.isupper():
            alike = [one for one in keys[:at] if one in (("PC", "FOE") if key in ("PC", "FOE") else (key,))]
            before = f"{kind} {key} {' '.join(alike[-2:])}"
            row += [f"kb {before}", f"kbl {before} {left}", f"kwr {kind} {key} {right}"]
            row += [f"ks {kind} {_sized(tokens[at], key)}", f"ka {kind} {key} {key in keys[at + 1 :]}"]
    return rows


def of_a_phrase(tokens: Sequence[Token], before: str, after: str, classes: WordClasses) -> list[str]:
    """All of a phrase's words, the shape of its landmarks, and the families of the phrases on either side."""
    keys = keys_of(tokens, classes)
    words = [key for key in keys if key not in (",", ".", "-", "the")] or ["."]
    shape = ["^", *(key for key in words if _is_a_landmark(key)), "$"]
    row = [f"w {key}" for key in keys]
    row += [f"p {left} {right}" for left, right in pairwise(["^", *words, "$"])]
    row += [f"m {left} {right}" for left, right in pairwise(shape)]
    row += [f"s {_sized(token, key)}" for token, key in zip(tokens, keys, strict=True) if key.isupper()]
    names = [name for key in keys for name in classes.get(key, ())]
    row += [f"c {name}" for name in names]
    row += [f"cm {name} {mark}" for name in names for mark in shape[1:-1]]
    row += [f"shape {' '.join(shape[:7])}", f"before {before}", f"after {after}", f"length {min(len(words), 9)}"]
    return list(dict.fromkeys(row))
