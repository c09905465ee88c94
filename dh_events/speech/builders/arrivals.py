"""Foes come to the table."""

from itertools import groupby

from dh_events import events as e
from dh_events.english import singulars
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar.spelling import typed
from dh_events.speech.builders import setup
from dh_events.speech.scope import NotAFact, Scope, amount_of
from dh_events.speech.tokens import Anchor, Token


def _block(scope: Scope, tokens: list[Token]) -> str | None:
    """The stat block that these words name: one that is in play, or else one that goes with the line's others."""
    for token in reversed(tokens):
        in_play = [scope.creature(Id(id)).block or "" for id in token.names.get(Anchor.FOE, ())]
        blocks = [*token.names.get(Anchor.BLOCK, ())] or in_play
        if not blocks:
            continue
        others = [
            name for one in scope.fact.of("block") if one is not token for name in one.names.get(Anchor.BLOCK, ())[:2]
        ]
        others += [one.block or "" for one in scope.table.of_kind(Kind.FOE)]
        kin = [name for name in blocks if name.split()[0] in {other.partition(" ")[0] for other in others}]
        is_whole = len(blocks) == 1 and len(token.word.split()) >= len(blocks[0].split())
        fitting = blocks if is_whole else [name for name in blocks if name in in_play] or kin or blocks
        return scope.one_of(f"Which `{token.word}`?", sorted(set(fitting), key=lambda name: (len(name), name)))
    return None


def arrive(scope: Scope) -> list[str]:
    """Foes come to the table: any number of kinds, each with its count."""
    fact = scope.fact
    lines: list[str] = []
    tokens, stats = fact.tokens, setup.stats(scope, setup.FOE_STATS)
    is_an_order = fact.says("add", "enter", "spawn", "+", "+N", "new")
    groups = []
    for role, run in groupby(tokens, key=lambda token: token.role):
        words = list(run) if role == "block" else []
        groups += (
            [[word] for word in words]
            if sum(Anchor.BLOCK in word.names for word in words) > 1
            else [words] * bool(words)
        )
    previous_end = 0
    for words in groups:
        before, after = tokens[previous_end : tokens.index(words[0])], tokens[tokens.index(words[-1]) + 1 :][:1]
        previous_end = tokens.index(words[-1]) + 1 + any(token.key == "XN" for token in after)
        counts = [
            amount_of(token)
            for token in (*before, *(one for one in after if one.key == "XN"))
            if token.role == "count" and not (token.is_glued and token.key == "N")
        ]
        count = 2 if any(token.is_("pair", "couple") for token in before) else counts[-1] if counts else None
        is_a_place = not counts and any(
            token.is_("in", "on", "at", "from", "of", "into", "'s") for token in before[-3:]
        )
        if is_a_place and lines:
            continue
        words = [word for word in words if not word.is_("adversary", "foe")] or words
        block = _block(scope, words)
        is_here = words[-1].key == Anchor.FOE and not any(token.is_("more", "another", "NTH") for token in before)
        if (block is None and not (stats or is_an_order)) or (is_here and not count and not is_an_order):
            continue
        if block is None:
            block = (singulars(scope.words(words))[-1] if count and count > 1 else scope.words(words)).title()
            scope.doubt(f"There is no stat block called {block}. Add it with no numbers?") if not stats else None
        is_in_part = len(scope.words(words).split()) < len(block.split()) and words[-1].key == Anchor.BLOCK
        is_counted = any(token.role == "count" or token.is_("more") for token in (*before[-1:], *after))
        is_late = (
            len(groups) == 1
            and not scope.table.fighting
            and (any(len(one.tokens) > 5 for one in scope.earlier) or tokens.index(words[0]) > 3 or (count or 0) > 12)
        )
        if is_in_part and not (is_an_order and len(groups) == 1) and (not is_counted or (is_late and not is_an_order)):
            scope.doubt(f"Does {block} come to the table?")
        if count is None and words[-1].is_plural:
            scope.lacks(f"How many of {block}?")
        kind = scope.table.blocks[block.casefold()].kind if block.casefold() in scope.table.blocks else Kind.FOE
        copies = [f"x{count}"] if count and count > 1 else []
        lines.append(
            " ".join(
                [f"{kind} add {typed(block)}", *copies, *stats, *(["secret"] if fact.says("hidden", "unseen") else [])]
            )
        )
    if not lines:
        raise NotAFact
    if any(token.role == "count" and token.is_number for token in tokens[previous_end:]):
        scope.doubt("Is that all of them?")
    lines = list(dict.fromkeys(lines))
    return lines + _named_on_arrival(scope, lines)


def _named_on_arrival(scope: Scope, lines: list[str]) -> list[str]:
    name, situation = scope.words(scope.fact.of("name")), scope.situation
    events: tuple[e.Event, ...] = ()
    for line in lines if name else ():
        situation, events = situation.after(line)
    added = [event.name for event in events if isinstance(event, e.CreatureAdded)]
    return [f"rename {typed(added[0])} {typed(name)}"] if len(added) == 1 else []
