"""Set-up in words: new PCs, their numbers, cards and gear."""

from collections.abc import Sequence
from itertools import groupby

from dh_events.events.vocabulary import EntryKind, Kind
from dh_events.grammar.names import matching, themselves
from dh_events.grammar.spelling import typed
from dh_events.rules.origins import KINDS
from dh_events.rules.sheets import TRAITS
from dh_events.speech.scope import ANYBODY, PARTY, NotAFact, Scope
from dh_events.speech.tokens import Anchor, Token

PC_STATS = ("evasion", "hp", "armor", "thresholds", "level", "stress", "hope", "proficiency", *TRAITS)
FOE_STATS = ("difficulty", "hp", "stress", "thresholds", "attack", "damage", "tier")
_PC = (Kind.PC,)
_ADVANCEMENTS = ("hp", "stress", "evasion", "proficiency")


def _stat_of(token: Token, wanted: Sequence[str]) -> str | None:
    if token.word in ("l", "major", "severe"):
        return "level" if token.word == "l" else "thresholds"
    return next((stat for stat in wanted if token.is_(stat)), None)


def stats(scope: Scope, wanted: Sequence[str]) -> list[str]:
    """Each of these numbers that the fact gives. From the left, a number goes with the word that is next to it."""
    found: dict[str, list[str]] = {}
    stat: str | None = None
    number: Token | None = None
    first = next((token.start for token in scope.fact.tokens if _stat_of(token, wanted)), len(scope.text))
    tokens = [
        token
        for token in scope.fact.tokens
        if token.role not in ("name", "block", "count", "who") or (token.is_number and token.start > first)
    ]
    for at, token in enumerate(tokens):
        is_a_number = token.is_number or token.key == "NTH"
        if token.is_("experience") and stat is None:
            name = [one for one in tokens[at + 1 :] if one.start < _next_number(tokens, at)]
            stat = f"exp {typed(_capitalised(scope.words(name)))}"
        elif not is_a_number and not (stat or "").startswith("exp "):
            stat, number = _stat_of(token, wanted) or stat, None if token.key == "," and not stat else number
        number = token if is_a_number else number
        if stat and number:
            sign = (
                "-"
                if number.key == "-N" or tokens[max(at - 1, 0)].is_("minus")
                else "+" * (stat in (*TRAITS, "attack") or " " in stat)
            )
            value = number.word if number.key == "DICE" else sign + "/".join(str(abs(one)) for one in number.values)
            found.setdefault(stat, []).append(value)
            is_half_said = stat == "thresholds" and "/" not in "/".join(found[stat])
            number.role, number, stat = "stat", None, stat if is_half_said else None
    return [f"{stat} {'/'.join(values) if stat == 'thresholds' else values[-1]}" for stat, values in found.items()]


def _next_number(tokens: Sequence[Token], at: int) -> int:
    return next((token.start for token in tokens[at:] if token.is_number or token.is_("plus")), 0)


def _capitalised(name: str) -> str:
    return name.title() if name.islower() else name


def _origins(scope: Scope) -> list[str]:
    said = f" {' '.join(token.word for token in scope.fact.tokens if token.role != 'name')} "
    found = [("class", token.names[Anchor.CLASS][0]) for token in scope.fact.tokens if Anchor.CLASS in token.names]
    for kind in KINDS[1:]:
        found += [(kind, one.name) for name, one in scope.table.library.get(kind, {}).items() if f" {name} " in said]
    return [f"{kind} {typed(name)}" for kind, name in dict(found).items()]


def new_pc(scope: Scope) -> list[str]:
    """A PC joins the party. If one of that name is there, it is a change to their sheet."""
    fact = scope.fact
    words = [*_origins(scope), *stats(scope, PC_STATS)]
    known = scope.explicit(scope.named(fact.of("name", "who"), PARTY), PARTY)
    if not words and not fact.says("pc", "character", "player"):
        raise NotAFact
    if known:
        return [f"pc edit {scope.spelt(known[:1])} {' '.join(words)}"]
    runs = [list(run) for role, run in groupby(fact.tokens, key=lambda token: token.role) if role == "name"]
    capitals = [
        [token]
        for token in fact.tokens[1:]
        if scope.text[token.start].isupper() and not token.names and token.word != "i"
    ]
    name = scope.words([*capitals[:1], *runs, []][-2]) if runs or capitals else scope.lacks("What is the PC called?")
    return [" ".join([f"pc add {typed(_capitalised(name))}", *words])]


def edit_sheet(scope: Scope) -> list[str]:
    """A number on a sheet changes."""
    fact, who = scope.fact, scope.one(ANYBODY)
    kind = scope.creature(who).kind
    bonus = next((token for token in reversed(fact.tokens) if token.is_number), None)
    if fact.of("name") and bonus:
        bonus.role = "stat"
        words = [f"exp {typed(_capitalised(scope.words(fact.of('name'))))} +{abs(bonus.values[0])}"]
    else:
        words = stats(scope, PC_STATS if kind is Kind.PC else FOE_STATS)
    if not words:
        raise NotAFact
    if fact.says("until") or (not fact.of("name") and fact.says("+N") and not fact.says(*TRAITS)):
        scope.doubt("Does that change the sheet for good?")
    return [f"{kind} edit {scope.spelt([who])} {' '.join(words)}"]


def cards_and_gear(scope: Scope) -> list[str]:
    """Cards or gear from the library."""
    fact, lines = scope.fact, []
    shelves = {kind: themselves(one.name for one in scope.table.library.get(kind, {}).values()) for kind in EntryKind}
    found = []
    for token in fact.tokens:
        cards = token.names.get(Anchor.CARD) or (
            matching(token.word, shelves[EntryKind.CARD])
            if token.role == "name" and fact.kind == "card" and len(token.word) > 3
            else ()
        )
        gear = token.names.get(Anchor.GEAR) or (
            matching(f"{token.word} armor", shelves[EntryKind.ARMOR]) if token.role == "name" else ()
        )
        if gear:
            found.append(("equip", min(gear, key=len)))
        elif cards:
            found.append(("card", scope.one_of(f"Which card is `{token.word}`?", cards)))
        elif token.role == "name" and token.word.isalpha() and not token.is_("armor", "and", "of", "the") and found:
            scope.doubt(f"The library has nothing called `{token.word}`.")
    if not found:
        if fact.says("card", "equip") and fact.of("name"):
            return [
                scope.either(
                    "The library has nothing of that name.",
                    {"A card": f"card {scope.spelt([scope.one(_PC)])} {typed(scope.words(fact.of('name')))}"},
                )
            ]
        raise NotAFact
    who = scope.one(_PC)
    sheet = scope.creature(who).sheet
    held = {one.name for one in sheet.features or ()} | {one.name for one in sheet.gear or ()}
    lines += [f"{verb} {scope.spelt([who])} {typed(name)}" for verb, name in found if name not in held]
    return lines


def vault(scope: Scope) -> list[str]:
    """A card goes into the vault, or comes out."""
    names = [name for token in scope.fact.of("feature") for name in token.names.get(Anchor.FEATURE, ())]
    if not names:
        raise NotAFact
    verb = "recall" if scope.fact.says("recall", "from", "out", "back", "swap") else "vault"
    return [f"{verb} {scope.spelt([scope.one(_PC)])} {typed(names[0])}"]


def advance(scope: Scope) -> list[str]:
    """A PC's advancements."""
    tokens = scope.fact.tokens
    picks = [pick for token in tokens for pick in _ADVANCEMENTS if token.is_(pick)]
    traits = [trait for token in tokens for trait in TRAITS if token.is_(trait)]
    for token in tokens:
        token.role = token.role or "stat"
    who = scope.explicit(scope.named(tokens, PARTY), PARTY) or scope.who(_PC)
    return [" ".join([f"advance {scope.spelt(who[:1])}", *picks, *(["traits", *traits] if traits else [])])]


def companion(scope: Scope) -> list[str]:
    """A PC's new companion."""
    name = scope.words(scope.fact.of("name")) or scope.lacks("What is the companion called?")
    words = stats(scope, ("evasion", "stress"))
    return [" ".join([f"companion add {typed(_capitalised(name))} for {scope.spelt([scope.one(_PC)])}", *words])]


def attendance(scope: Scope) -> list[str]:
    """A player is away, or back."""
    ids = [
        id for id in scope.explicit(scope.fact.of("who"), _PC) if scope.creature(id).away == (scope.fact.kind == "back")
    ]
    if not ids:
        raise NotAFact
    return [f"{scope.fact.kind} {scope.spelt(ids)}"]


def rename(scope: Scope) -> list[str]:
    """Somebody gets a new name."""
    ids, name = scope.explicit(scope.fact.of("whom", "who"), ANYBODY), scope.words(scope.fact.of("name"))
    if len(ids) != 1 or not name:
        raise NotAFact
    return [f"rename {scope.spelt(ids)} {typed(_capitalised(name))}"]
