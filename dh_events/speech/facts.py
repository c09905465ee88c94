"""Gathers phrases into facts: an attack, its roll and its damage are three phrases and one fact."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from attrs import define, evolve

from dh_events.speech.tagger import Phrase
from dh_events.speech.tokens import Anchor, Token

DEEDS = ("attack", "use", "roll", "team", "reroll")
_RESULTS = ("total", "side", "crit", "faces", "hope", "nat")
# These say something more of a roll, which may come before them or after.
_ASIDES = ("help", "exp", "payer")
# All that follows one of these is its text.
_OPENERS = ("note", "clue", "thread", "npc", "place")


@define
class Fact:
    """The phrases that come to one change of the table, or to one piece of story. It is of its first phrase's kind."""

    kind: str
    phrases: list[Phrase]

    @property
    def tokens(self) -> list[Token]:
        """Those of all its phrases."""
        return [token for phrase in self.phrases for token in phrase.tokens]

    @property
    def span(self) -> tuple[int, int]:
        """Where its first phrase starts and ends in the text."""
        return self.phrases[0].tokens[0].start, self.phrases[0].tokens[-1].end

    def of(self, *roles: str) -> list[Token]:
        """Its tokens with these roles."""
        return [token for token in self.tokens if token.role in roles]

    def number(self, role: str) -> int | None:
        """The first number with this role."""
        return next((token.values[0] for token in self.of(role) if token.values), None)

    def says(self, *words: str) -> bool:
        """Whether it has any of these words, in any form."""
        return any(token.is_(*words) for token in self.tokens)


def facts_of(phrases: Sequence[Phrase]) -> list[Fact]:
    """The facts, in the order that they begin."""
    facts: list[Fact] = []
    for phrase in map(_with_helpers, phrases):
        host = next((fact for fact in reversed(facts) if fact.kind in (*DEEDS, "fix", "react")), None)
        last = facts[-1] if facts else None
        if last and _continues(last, phrase):
            is_an_item = last.kind == "loot"
            tokens = (
                tuple(evolve(token, role="item") for token in takewhile(_is_of_an_item, phrase.tokens))
                if is_an_item
                else phrase.tokens
            )
            last.phrases.append(phrase._replace(tokens=tokens))
        elif host and host.kind in DEEDS and _only_explains_a_number(phrase):
            host.phrases.append(phrase._replace(tokens=tuple(evolve(token, role="aside") for token in phrase.tokens)))
        elif host and _completes(host, phrase, is_next=host is last):
            host.phrases.append(phrase)
            host.kind = phrase.kind if host.kind == "roll" and phrase.kind in ("attack", "use") else host.kind
        else:
            facts.append(Fact(phrase.kind, [phrase]))
    for aside in [fact for fact in facts if fact.kind in _ASIDES]:
        later = [fact for fact in facts[facts.index(aside) :] if fact.kind in DEEDS and fact.of(*_RESULTS)]
        if later and not _names_another(later[0].phrases[0], aside, "whom" if aside.kind == "help" else "who"):
            facts.remove(aside)
            later[0].phrases += aside.phrases
    for fact in facts:
        if fact.kind in DEEDS:
            _put_numbers_in_order(fact)
    return facts


def _with_helpers(phrase: Phrase) -> Phrase:
    """Whoever comes just before `helps`, or just after `help from`, is a helper, whatever else the phrase is about."""
    tokens = phrase.tokens
    if phrase.kind not in ("help", "exp", "roll", "attack") or not phrase.says("help", "assist"):
        return phrase
    words = [token.word for token in tokens]
    helps_from = next((at + 2 for at, pair in enumerate(pairwise(words)) if pair == ("help", "from")), None)

    def role_of(at: int, token: Token) -> str:
        is_helping = any(
            one.is_("help", "assist") for one in tokens[at + 1 : at + 2 + (words[at + 1 : at + 2] == ["'s"])]
        )
        is_helped = phrase.kind == "help" and "with" in words[at:] and "'s" in words[at + 2 :]
        if token.key == Anchor.PC and is_helped and not is_helping:
            return "whom"
        if token.key != Anchor.PC or not (is_helping or helps_from):
            return token.role
        return "helper" if is_helping or at >= (helps_from or 0) else "whom" if phrase.kind == "help" else "who"

    return phrase._replace(tokens=tuple(evolve(token, role=role_of(at, token)) for at, token in enumerate(tokens)))


def _put_numbers_in_order(fact: Fact) -> None:
    """Of two bare numbers in an attack, the first is the roll and the second its damage."""
    for token in fact.of("total"):
        if _word_before(fact, token) in ("nat", "natural"):
            _give_role(fact, token, "nat")
    numbers = [token for token in fact.of("total", "damage", "fear", "hope") if token.key == "N"]
    roles = [token.role for token in numbers]
    is_aimed = fact.kind in ("attack", "use", "team") or bool(fact.of("whom"))
    if (
        not fact.says("sorry", "mean", "actually", "wait")
        and roles in (["total", "total"], ["total", "fear"], ["total", "hope"])
        and is_aimed
        and numbers[0].values != numbers[1].values
    ):
        _give_role(fact, numbers[1], "damage")
    elif roles == ["damage", "damage"] and not fact.of("crit", "nat", "faces", "helper") and not fact.says("plus", "+"):
        if not any(
            token.is_("and")
            and numbers[0].end < token.start < numbers[1].start
            and numbers[1].start - numbers[0].end < 6
            for token in fact.tokens
        ):
            _give_role(fact, numbers[0], "total")
    elif (
        roles == ["total"] and fact.says("hit") and _word_before(fact, numbers[0]) == "for" and not fact.says("miss")
    ) or (
        roles == ["total"]
        and fact.of("crit", "nat")
        and is_aimed
        and fact.of("crit", "nat")[0].start < numbers[0].start
    ):
        _give_role(fact, numbers[0], "damage")


def _word_before(fact: Fact, token: Token) -> str:
    return next((one.word for one in reversed(fact.tokens) if one.end <= token.start), "")


def _give_role(fact: Fact, token: Token, role: str) -> None:
    for at, phrase in enumerate(fact.phrases):
        tokens = tuple(evolve(one, role=role) if one is token else one for one in phrase.tokens)
        fact.phrases[at] = phrase._replace(tokens=tokens)


def _continues(last: Fact, phrase: Phrase) -> bool:
    if last.kind in _OPENERS:
        return True
    if last.kind == "loot" and phrase.kind == "story" and _lists_one_more(phrase):
        return True
    if last.kind == phrase.kind == "clear" and phrase.says("all") and last.says("all") and not phrase.of("who"):
        return True
    if last.kind == "arrive" and (last.says("difficulty") or phrase.says("difficulty", "thresholds")):
        return (
            any(token.is_number for token in phrase.tokens)
            and not _named(phrase, "who", "whom")
            and not phrase.of("block", "side")
        )
    if last.kind == "consume" and not last.of("die"):
        return phrase.kind in ("clear", "roll", "damage", "bare", "gain") and not phrase.of("side")
    if last.kind in ("story", "if") or phrase.kind == "story":
        return phrase.kind == last.kind or (last.kind == "scene" and not last.of("name"))
    pairs = (("rest", "restdie"), ("pc", "sheet"), ("pc", "pc"), ("pc", "set"), ("fix", "fix"), ("death", "roll"))
    return (last.kind, phrase.kind) in pairs and not _named(phrase, "who") and not phrase.of("name")


def _only_explains_a_number(phrase: Phrase) -> bool:
    """`with Sneak Attack`, `counting a 4 from her Rally Die`."""
    words = [token for token in phrase.tokens if token.word[0].isalnum() and not token.is_("and", "that", "'s")]
    is_added = bool(words) and (
        words[0].is_("count", "include", "add") or (words[0].is_("with") and phrase.says("die", "attack", "N"))
    )
    return (
        phrase.kind == "use"
        and not phrase.of("who", "whom")
        and (is_added or any(one.word == "sneak attack" for one in words))
    )


def _is_of_an_item(token: Token) -> bool:
    return not token.is_(".", "from", "off", "in", "on")


def _lists_one_more(phrase: Phrase) -> bool:
    """`+ cellar key`, `and a waxed mask`."""
    words = [token for token in phrase.tokens if not token.is_("uh", "um", ".")]
    is_listed = len(words) > 1 and (
        words[0].key == "+" or (words[0].key == "and" and words[1].is_("a", "an", "the", "N"))
    )
    words = list(takewhile(_is_of_an_item, words))
    is_listed = is_listed and not any(token.is_("be") or token.word.endswith(("ed", "s")) for token in words[3:])
    return (
        is_listed
        and len(words) < 6 + 2 * (words[0].key == "+")
        and not any(token.key in (Anchor.PC, Anchor.FOE) for token in words)
    )


def _named(holder: Phrase | Fact, *roles: str) -> set[str]:
    return {
        id for token in holder.of(*roles) for anchor in (Anchor.PC, Anchor.FOE) for id in token.names.get(anchor, ())
    }


def _names_another(phrase: Phrase, fact: Fact, role: str = "who") -> bool:
    theirs, its = _named(phrase, "who"), _named(fact, role)
    return bool(theirs and its) and theirs.isdisjoint(its)


def _completes(host: Fact, phrase: Phrase, *, is_next: bool) -> bool:
    """Whether a phrase gives what a deed still lacks."""
    has_result = bool(host.of(*_RESULTS))
    is_another = _names_another(phrase, host) or bool(_named(phrase, "who") and has_result and not _named(host, "who"))
    match phrase.kind:
        case "roll" if host.kind == "fix":
            return is_next and not _named(phrase, "who") and not host.of("damage", "total", "amount")
        case "roll":
            is_a_partner = host.kind == "team" and not _named(phrase, "who").isdisjoint(_named(host, "helper"))
            repeats = any(host.of(role) and phrase.of(role) for role in ("total", "side", "faces", "crit"))
            return (is_a_partner or not is_another) and not repeats
        case "damage":
            victims = _named(phrase, "who", "whom")
            is_on_another = bool(victims and _named(host, "whom")) and victims.isdisjoint(_named(host, "whom"))
            hits_a_foe = any(Anchor.FOE in token.names for token in phrase.of("who", "whom"))
            if host.of("damage") and len(host.of("damage")) + len(phrase.of("damage")) > 2 * bool(host.of("helper")):
                return False
            if host.kind in ("roll", "react"):
                has_no_victim = not phrase.of("who", "whom") and not phrase.says("take", "suffer", "eat")
                return host.kind == "roll" and (hits_a_foe or (has_no_victim and not host.of("lose")))
            is_the_doers = not _named(phrase, "who").isdisjoint(_named(host, "who"))
            return not is_on_another and not (is_the_doers and phrase.says("take", "suffer"))
        case "attack" if host.kind in ("attack", "use", "roll", "team") and not is_another:
            is_a_new_target = bool(_named(phrase, "whom") and _named(host, "whom") - _named(phrase, "whom"))
            return (
                not (is_a_new_target and has_result)
                and not host.of("damage")
                and not (has_result and phrase.of(*_RESULTS))
            )
        case "use" if host.kind in ("attack", "roll", "use") and not is_another:
            return not host.of("feature") and not host.of("damage") and not has_result and is_next
        case "payer" | "exp" | "help":
            return (
                host.kind in DEEDS
                and (phrase.kind != "exp" or not is_another)
                and not _named(phrase, "whom") - _named(host, "who")
            )
    return False
