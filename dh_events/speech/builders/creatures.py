"""What becomes of creatures: conditions, deaths, comings and goings."""

from itertools import groupby

from dh_events import events as e
from dh_events.english import singulars
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Status
from dh_events.grammar.spelling import typed
from dh_events.rules.conditions import STANDARD_CONDITIONS
from dh_events.speech.builders import results, setup
from dh_events.speech.checks import is_of_sort
from dh_events.speech.scope import ANYBODY, FOES, PARTY, NotAFact, Scope, amount_of
from dh_events.speech.tokens import Anchor, Token

_UNTIL = {
    "hit": "hit",
    "attack": "attack",
    "roll": "roll",
    "scene": "scene",
    "rest": "rest",
    "turn": "act",
    "action": "act",
}


def _about(scope: Scope, kinds: tuple[Kind, ...], *, prefer_object: bool) -> tuple[Id, ...]:
    """Whom it befalls. With nobody named or spoken of, it is about somebody who is not at the table."""
    tokens, asked = scope.fact.of("whom") or scope.fact.of("who"), len(scope.forks)
    tokens = tokens if scope.named(tokens, ANYBODY) or not scope.fact.of("who") else scope.fact.of("who")
    is_unknown = any(
        not token.names and len(token.word) > 4 and not token.is_("everyone", "party", "other", "group")
        for token in tokens
    )
    in_line = [id for one in scope.mentions if one.is_in_line for id in (*one.subjects, *one.objects)]
    has_a_stranger = any(token.key in (Anchor.BLOCK, Anchor.CLOCK) for token in scope.fact.tokens)
    if not scope.explicit(tokens, kinds) and (
        is_unknown or has_a_stranger or scope.named(tokens, ANYBODY) or not (in_line or tokens)
    ):
        raise NotAFact
    del scope.forks[asked:]
    scope.subjects = scope.referents(tokens, kinds, prefer_object=prefer_object)
    return scope.subjects


def _conditions(scope: Scope) -> list[str]:
    words = {"hide": "hidden", "hiding": "hidden", "cover": "hidden", "restrain": "restrained", "unhidden": "hidden"}
    words |= {"free": "restrained", "loose": "restrained", "unrestrained": "restrained", "visible": "hidden"}
    words |= {name: name for name in STANDARD_CONDITIONS}
    said = scope.fact.of("cond")
    return [next((name for word, name in words.items() if token.is_(word)), token.word) for token in said]


def condition(scope: Scope) -> list[str]:
    """Somebody comes under a condition."""
    fact, names = scope.fact, _conditions(scope)
    if not names:
        raise NotAFact
    pronouns = [token for one in scope.earlier[-1:] for token in one.tokens[:2] if token.is_("he", "she")]
    if pronouns and not fact.of("who", "whom") and not any(one.is_in_line for one in scope.mentions):
        ids = scope.referents(pronouns, ANYBODY)
    else:
        ids = _about(scope, ANYBODY, prefer_object="hidden" not in names)
    at_the_table = {held.name for one in scope.table.creatures.values() for held in one.conditions}
    _, _, ending = scope.words(fact.tokens).casefold().partition("until")
    ends = [f" until {end}" for word, end in _UNTIL.items() if word in ending][-1:]
    ends += [" temporary"] if fact.says("temporarily", "temp") else []
    lines = []
    for name in names:
        new = [id for id in ids if (ends or not scope.creature(id).has(name)) and not scope.creature(id).gone]
        if new and name not in (*STANDARD_CONDITIONS, *at_the_table):
            scope.doubt(f"Is `{name}` a condition to keep track of?")
        lines += (
            [f"condition {scope.spelt(new)} {name if name.isalpha() else typed(name)}{''.join(ends)}"] if new else []
        )
    return lines


def end_condition(scope: Scope) -> list[str]:
    """A condition ends, for those who are named or else for all who have it."""
    fact, lines = scope.fact, []
    named = scope.explicit(fact.of("whom") or fact.of("who"), ANYBODY)
    held = {one.name for creature in scope.table.creatures.values() for one in creature.conditions}
    names = [
        name for said in _conditions(scope) for name in sorted(held) if said[:4] in (word[:4] for word in name.split())
    ]
    if not _conditions(scope) and named:
        names = [
            one.name for one in scope.creature(named[0]).conditions if fact.says("free") and one.name == "restrained"
        ]
    names += ["invisible"] if fact.says("visible") and "invisible" in held else []
    for name in dict.fromkeys(names):
        under = [one.id for one in scope.table.creatures.values() if one.has(name) and not one.gone]
        in_line = [
            id for one in scope.mentions if one.is_in_line for id in (*one.subjects, *one.objects) if id in under
        ]
        has_a_pronoun = any(token.is_("he", "she", "it") for token in fact.of("who"))
        ids = (
            [id for id in named if id in under] or (in_line[-1:] if has_a_pronoun else [])
            if named
            else in_line[-1:] or under
        )
        if len(ids) > 1 and not named and not fact.says("all", "everyone", "both", "they"):
            ids = scope.either("For whom?", {"All": ids, **{scope.creature(id).name: [id] for id in ids}})
        scope.subjects = tuple(ids)
        lines += [f"clear {scope.spelt([id])} {name if name.isalpha() else typed(name)}" for id in ids]
    if not lines and not scope.caused:
        raise NotAFact
    return lines


def dies(scope: Scope) -> list[str]:
    """A foe is defeated, or a PC goes down, unless the numbers have already done that."""
    fallen = [one.who for one in scope.caused if isinstance(one, e.StatusChanged)]
    named = scope.named(scope.fact.of("who", "whom"), ANYBODY)
    if fallen and not named:
        return []
    verbs = (token for token in scope.fact.tokens if not token.is_("be", "'s", "go"))
    if not any(is_of_sort(verb, "dead", "kills") for verb in verbs) and not scope.fact.says(
        "defeated", "slain", "done", "end"
    ):
        scope.doubt("Is it defeated?")
    ids = [
        id
        for id in _about(scope, ANYBODY if named else FOES, prefer_object=True)
        if scope.creature(id).status is Status.UP
    ]
    if any(
        one.kind == "leaves" and not scope.named(one.tokens, FOES) and not one.says("other", "rest")
        for one in scope.later[:1]
    ):
        return []
    was_just_hit = any(isinstance(event, e.Attacked) and event.target in ids for event in scope.caused)
    if any(scope.creature(id).kind in PARTY for id in ids):
        if not scope.fact.says("down", "dead", "die"):
            raise NotAFact
        scope.doubt("Have they marked their last Hit Point?")
    elif ids and scope.fact.says("over", "back", "prone") and not scope.fact.says("dead", "die", "keel"):
        scope.doubt("Is it defeated, or only down?")
    elif ids and (was_just_hit or not named) and not scope.fact.says("dead", "die", "kill", "slain", "defeated"):
        scope.doubt("By the numbers it still stands. Is it defeated?")
    return [f"set {scope.spelt(ids)} hp left 0"] if ids else []


def leaves(scope: Scope) -> list[str]:
    """Foes leave the table."""
    removed = {event.who for event in scope.caused if isinstance(event, e.Removed)}
    if removed and not scope.named(scope.fact.of("who", "whom"), FOES):
        return []
    ids = [
        id for id in _about(scope, FOES, prefer_object=True) if scope.fact.says("remove") or not scope.creature(id).gone
    ]
    if not scope.named(scope.fact.of("who", "whom"), FOES) and not scope.fact.says(
        "remove", "off", "flee", "other", "rest"
    ):
        scope.doubt("Does that take it off the table?")
    return [f"remove {scope.spelt(ids)}"] if ids else []


def reveal(scope: Scope) -> list[str]:
    """Hidden foes are shown to the players."""
    named = (Id(id) for token in scope.named(scope.fact.tokens, FOES) for id in token.names[Anchor.FOE])
    hidden = [id for id in named if scope.creature(id).secret]
    if not hidden:
        raise NotAFact
    return [f"reveal {scope.spelt(hidden)}"]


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


def spotlight(scope: Scope) -> list[str]:
    """The spotlight passes. A foe's own attack, later in the line, takes it by itself."""
    tokens = scope.fact.of("who", "whom")
    ids = scope.subjects = scope.explicit(scope.named(tokens, ANYBODY), ANYBODY)
    if any(
        fact.kind in ("attack", "use", "roll") and (results.has_dice(fact) or fact.of("feature"))
        for fact in scope.later
    ):
        return []
    if ids:
        return [f"spotlight {scope.spelt([id])}" for id in ids]
    if not tokens:
        raise NotAFact
    return [f"spotlight {'gm' if any(token.is_('gm', 'me', 'i', 'my') for token in tokens) else 'players'}"]


def death_move(scope: Scope) -> list[str]:
    """A PC's death move."""
    fact = scope.fact
    down = [pc.id for pc in scope.table.party if pc.status is Status.DOWN]
    scope.subjects = ids = scope.explicit(fact.of("who"), PARTY) or (
        tuple(down) if len(down) == 1 else scope.who(PARTY)
    )
    move = next((move for move in ("avoid", "risk", "blaze") if fact.says(move)), None) or scope.lacks(
        "Which death move?"
    )
    dice = {
        "avoid": str(fact.number("die") or fact.number("total") or fact.number("hope") or ""),
        "risk": results.faces_of(fact),
    }
    amounts, tracks = fact.of("amount"), [token for token in fact.of("track") if token.is_("hp", "stress")]
    split = [
        f"{'hp' if track.is_('hp') else 'stress'} {one.values[0]}"
        for track, one in zip(tracks, amounts, strict=False)
        if one.values
    ]
    return [" ".join(filter(None, [f"death {scope.spelt(ids[:1])} {move}", dice.get(move, ""), *split]))]
