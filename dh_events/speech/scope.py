"""What a builder has in hand: one fact, the game, and whom the line has spoken of so far. It settles who is meant."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple, NoReturn, TypeVar

from attrs import Factory, define

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import groups
from dh_events.grammar.spelling import typed
from dh_events.speech.facts import Fact
from dh_events.speech.model import model
from dh_events.speech.name_index import copy_number
from dh_events.speech.situation import Situation
from dh_events.speech.tokens import Anchor, Token
from dh_events.state.creature import Creature
from dh_events.state.table import Table

T = TypeVar("T")
PARTY = (Kind.PC, Kind.COMPANION)
FOES = (Kind.FOE, Kind.ENVIRONMENT)
ANYBODY = (*PARTY, *FOES)
_TAKE_A_GROUP = ("damage", "mark", "leaves")
_PRONOUNS = ("he", "she", "it", "him", "her", "his", "they", "them", "you")
_EVERYONE = ("everyone", "all", "party", "pcs", "group", "we", "players", "player", "pc", "each", "one")
_AS_NUMBERS = {"a": 1, "an": 1, "another": 1, "the": 1, "that": 1, "my": 1, "once": 1, "won": 1, "last": 1}
_AS_NUMBERS |= {"to": 2, "too": 2, "twice": 2, "for": 4}


class NotAFact(Exception):
    """The phrase lacks what its kind needs so plainly that it must be story, as `the mule dies` is."""


class Incomplete(Exception):
    """The fact cannot be written as a line. The message asks for what is missing."""


class Mention(NamedTuple):
    """Whom one fact was about. After an earlier line that `is_over`, the next PC to act may be anybody."""

    subjects: tuple[Id, ...] = ()
    objects: tuple[Id, ...] = ()
    is_in_line: bool = True
    is_over: bool = False
    is_unsorted: bool = False


class Fork(NamedTuple):
    """A doubt, and the labels of the ways to settle it."""

    question: str
    labels: tuple[str, ...]


@define
class Scope:
    """`picks` settle the forks in the order that they are met, and any beyond them take their first option.

    `caused` are the events of the line's other facts, and `later` the facts that are yet to be built.
    """

    fact: Fact
    text: str
    situation: Situation
    mentions: Sequence[Mention]
    earlier: Sequence[Fact] = ()
    later: Sequence[Fact] = ()
    caused: Sequence[e.Event] = ()
    picks: Sequence[int] = ()
    forks: list[Fork] = Factory(list)
    notes: list[str] = Factory(list)
    subjects: tuple[Id, ...] = ()
    objects: tuple[Id, ...] = ()

    @property
    def table(self) -> Table:
        """The table, as the facts before this one leave it."""
        return self.situation.table

    def creature(self, id: Id) -> Creature:
        """Somebody at the table. A pledge or an earlier line may speak of one who has left it."""
        return self.table.creatures.get(id) or self.lacks("Who is that about?")

    def spelt(self, ids: Iterable[Id]) -> str:
        """Their names, as an exact line holds them. A word for the whole party stays one, to follow corrections."""
        ids = list(ids)
        is_a_group = len(ids) > 1 or (bool(ids) and self.fact.says("everyone", "party"))
        if is_a_group and ids == [pc.id for pc in self.table.party] and not any(self.named(self.fact.tokens, PARTY)):
            return "party"
        left_out = self.explicit(self.fact.of("except"), PARTY)
        if left_out and ids == [pc.id for pc in self.table.party if pc.id not in left_out]:
            return f"party but {self.spelt(left_out)}"
        blocks = {self.table.creatures[id].block for id in ids if id in self.table.creatures}
        alike = list(groups.standing(foe for foe in self.table.of_kind(Kind.FOE) if foe.block in blocks))
        is_all = (
            len(blocks) == 1 and ids == alike and self.fact.says("all", "every") and self.fact.kind in _TAKE_A_GROUP
        )
        if is_all and None not in blocks:
            return f"every {typed(blocks.pop() or '')}"
        return " ".join(typed(self.table.name_of(id) or "") for id in ids)

    def words(self, tokens: Sequence[Token]) -> str:
        """The text from the first of these tokens to the last."""
        return (
            self.text[tokens[0].start : tokens[-1].end].replace('"', "").replace("“", "").replace("”", "")
            if tokens
            else ""
        )

    def either(self, question: str, options: dict[str, T]) -> T:
        """One of several things that may be meant, by their labels. The line is then not sure, even with only one."""
        if not options:
            self.lacks(question)
        pick = self.picks[len(self.forks)] if len(self.forks) < len(self.picks) else 0
        self.forks.append(Fork(question, tuple(options)))
        return list(options.values())[min(pick, len(options) - 1)]

    def doubt(self, question: str) -> None:
        """Goes on with the one reading that there is, though it is not sure."""
        self.either(question, {"Yes": None})

    def lacks(self, question: str) -> NoReturn:
        """Gives up, for want of something that only the GM can say."""
        raise Incomplete(question)

    def one_of(self, question: str, names: Iterable[str]) -> str:
        """The one name that fits, or else a choice among them."""
        options = {name: name for name in names}
        return next(iter(options)) if len(options) == 1 else self.either(question, options)

    def which(self, question: str, ids: Iterable[Id]) -> Id:
        """A choice among these creatures, with those who were spoken of last first."""
        recent = [id for mention in reversed(self.mentions) for id in (*mention.subjects, *mention.objects)]
        ranked = sorted(ids, key=lambda id: recent.index(id) if id in recent else len(recent))
        return self.either(question, {self.table.name_of(id) or "": id for id in ranked})

    def standing(self, kinds: Sequence[Kind]) -> list[Id]:
        """All of these kinds who can still act. The hidden count only where there are no others."""
        alive = [
            one for one in self.table.of_kind(*kinds) if not one.gone and not one.away and one.kind != Kind.ENVIRONMENT
        ]
        return [one.id for one in alive if not one.secret] or [one.id for one in alive]

    def who(
        self, kinds: Sequence[Kind], *, prefer_object: bool = False, roles: Sequence[str] = ("who",)
    ) -> tuple[Id, ...]:
        """Whom the fact is about: by name, by a pronoun, or as the subject of what came before."""
        self.subjects = self.referents(self.fact.of(*roles), kinds, prefer_object=prefer_object)
        return self.subjects

    def one(self, kinds: Sequence[Kind]) -> Id:
        """As `who`, for what only one can do."""
        ids = self.who(kinds)
        self.subjects = ids if len(ids) == 1 else (self.which("Who was it?", ids),)
        return self.subjects[0]

    def referents(
        self, tokens: Sequence[Token], kinds: Sequence[Kind], *, prefer_object: bool = False
    ) -> tuple[Id, ...]:
        """Whom these tokens stand for. With none, that is whoever fits from what came before."""
        return self.explicit(tokens, kinds) or self._carried_on(tokens, kinds, prefer_object=prefer_object)

    def named(self, tokens: Sequence[Token], kinds: Sequence[Kind]) -> list[Token]:
        """Those of the tokens that are names of these kinds."""
        anchors = [anchor for anchor, its in ((Anchor.PC, Kind.PC), (Anchor.FOE, Kind.FOE)) if its in kinds]
        return [token for token in tokens if token.key in anchors]

    def explicit(self, tokens: Sequence[Token], kinds: Sequence[Kind]) -> tuple[Id, ...]:
        """Whom these tokens name outright, or mean by `everyone` or `I`."""
        ids: list[Id] = []
        if any(token.is_("you", "they") for token in tokens):
            tokens = [*tokens, *(token for token in self.fact.tokens if token.is_("all") and not token.role)]
        for token in self.named(tokens, kinds):
            fitting = tuple(Id(id) for id in token.names[Anchor(token.key)] if id in self.table.creatures)
            if not fitting:
                raise NotAFact
            if token.key == Anchor.FOE:
                ids += self._foes(token, fitting)
            else:
                ids.append(fitting[0] if len(fitting) == 1 else self.which(f"Who is `{token.word}`?", fitting))
        if not ids and Kind.PC in kinds and self.situation.me and any(token.is_("i", "me", "my") for token in tokens):
            return (self.situation.me,)
        if not ids and Kind.PC in kinds and any(token.is_(*_EVERYONE) or token.word == "one" for token in tokens):
            left_out = self.explicit(self.fact.of("except"), PARTY)
            left_out += self.mentions[-1].subjects if self.fact.says("else") and self.mentions else ()
            return tuple(pc.id for pc in self.table.party if pc.id not in left_out)
        return tuple(dict.fromkeys(ids))

    def count_before(self, token: Token) -> int | None:
        """The number that says how many of a foe there are, as in `the last two rats` or `dredges x4`."""
        tokens = self._around(token)
        at = tokens.index(token)
        near = [*tokens[max(at - 3, 0) : at], *(one for one in tokens[at + 1 : at + 2] if one.key == "XN")]
        counts = [one for one in near if one.values and (one.role == "count" or one.key == "XN")]
        return counts[-1].values[0] if counts else 2 if any(one.is_("both", "pair", "couple") for one in near) else None

    def _around(self, token: Token) -> list[Token]:
        """The tokens of its fact, after those of any story that runs straight into it."""
        tokens = next(fact.tokens for fact in (self.fact, *self.later, *self.earlier) if token in fact.tokens)
        story = [one for fact in self.earlier[-1:] if fact.kind == "story" for one in fact.tokens[-2:]]
        return [*story, *tokens] if story and story[-1].is_("of") and token not in story else tokens

    def _foes(self, token: Token, ids: tuple[Id, ...]) -> Sequence[Id]:
        if token.is_whole:
            return ids
        tokens = self._around(token)
        before = tokens[max(tokens.index(token) - 3, 0) : tokens.index(token)]
        standing = [id for id in ids if id in self.standing(FOES)] or [id for id in ids if not self.creature(id).gone]
        if before and before[-1].key == "NTH":
            places = [one.values[0] for one in before if one.key == "NTH"]
            standing = [id for id in ids if copy_number(self.creature(id).name) in places]
        in_line = [id for one in self.mentions if one.is_in_line for id in (*one.subjects, *one.objects)]
        if any(one.is_("other", "rest", "remaining") for one in before):
            standing = [id for id in standing if id not in (*in_line, *self.subjects)] or standing
        count = self.count_before(token)
        if len(before) == 3 and before[0].key == "N" and before[0].values[0] < len(standing) and before[1].is_("of"):
            return [self.which(f"Which of the {token.word}?", standing)]
        if token.is_plural or count or any(one.is_("all", "every", "each") for one in before[-2:]):
            blocks = [self.creature(id).block for id in ids]
            standing = [id for id in standing if blocks.count(self.creature(id).block) > 1] or standing or list(ids)
            if count and count != len(standing) and not (self.fact.kind == "attack" and token.role == "who"):
                self.doubt(f"Which {count} of them?")
            return standing[:count]
        spoken_of = [id for id in standing if id in in_line]
        recent = [id for one in self.mentions for id in (*one.objects, *one.subjects) if id in standing]
        is_pointed_at = bool(before) and before[-1].is_("that", "same", "this")
        for fitting in (standing, spoken_of, ids, recent[-1:] if is_pointed_at else ()):
            if len(fitting) == 1:
                return fitting
        return [self.which(f"Which `{token.word}`?", standing or ids)]

    def _carried_on(self, pronouns: Sequence[Token], kinds: Sequence[Kind], *, prefer_object: bool) -> tuple[Id, ...]:
        is_several = any(token.is_("they", "them", "both", "other", "others", "rest", "each") for token in pronouns)
        if any(token.is_("other", "others", "rest") for token in pronouns):
            done = {id for one in self.mentions if one.is_in_line for id in (*one.subjects, *one.objects)}
            others = tuple(id for id in self.standing(FOES) if id not in done)
            if len(others) != (self.fact.number("count") or len(others)):
                self.doubt("Which of them?")
            return others or self.lacks("Who is left?")
        if Kind.PC not in kinds and any(token.is_("both") for token in pronouns) and len(self.standing(kinds)) == 2:
            return tuple(self.standing(kinds))
        if any(token.is_("it") for token in pronouns) and Kind.FOE in kinds:
            kinds = FOES
        if self.situation.me and not pronouns and Kind.PC in kinds and not any(one.is_in_line for one in self.mentions):
            return (self.situation.me,)
        for mention in reversed(self.mentions):
            sides = (mention.objects, mention.subjects) if prefer_object else (mention.subjects, mention.objects)
            fitting = [tuple(id for id in ids if self._fits(id, kinds)) for ids in sides]
            fitting = [ids for ids in fitting if ids and (len(ids) > 1 or not is_several)]
            if not fitting:
                continue
            if (
                is_several
                and not mention.is_in_line
                and Kind.PC in kinds
                and not any(one.is_("both") for one in pronouns)
            ):
                break
            if is_several or (len(fitting[0]) > 1 and not pronouns):
                return (
                    fitting[0]
                    if mention.is_in_line or pronouns
                    else self.either("Who?", {self.spelt(fitting[0]): fitting[0]})
                )
            ids = [id for group in fitting for id in group]
            if pronouns and Kind.PC in kinds and not prefer_object:
                ids = [id for id in ids if self.creature(id).kind in PARTY] or ids
            alike = [id for id in ids if self.creature(id).kind == self.creature(ids[0]).kind]
            is_plain = len(set(alike)) == 1 or (not pronouns and len(fitting[0]) == 1)
            is_latest = mention is [one for one in self.mentions if not one.is_in_line or one is mention][-1]
            is_implied = is_latest and not self._names_a_stranger() and (not mention.is_over or Kind.PC not in kinds)
            if mention.is_unsorted or (
                mention.is_in_line and self._changes_gender(pronouns) and ids[0] in mention.subjects
            ):
                is_plain = False
            if is_plain and (
                mention.is_in_line
                or (is_latest if any(token.is_(*_PRONOUNS) for token in pronouns) else is_implied and not pronouns)
            ):
                return (ids[0],)
            return (self.which("Who?", dict.fromkeys([*ids, *self.standing(kinds)])),)
        standing = self.standing(kinds)
        if is_several and Kind.PC in kinds:
            in_line = tuple(
                dict.fromkeys(
                    id for one in self.mentions[-2:] for id in (*one.subjects, *one.objects) if self._fits(id, PARTY)
                )
            )
            if any(token.is_("both") for token in pronouns) and len(self.table.party) != 2:
                return in_line if len(in_line) == 2 else self.lacks("Which two?")
            return tuple(pc.id for pc in self.table.party)
        return (
            (standing[0],)
            if len(standing) == 1 and not self._has_an_unknown_name()
            else (self.which("Who?", standing),)
        )

    def _changes_gender(self, pronouns: Sequence[Token]) -> bool:
        """Whether this is `he` straight after `she`, or the other way round."""
        before = [token for fact in self.earlier[-1:] for token in fact.of("who")]
        return {token.word for token in (*before, *pronouns)} >= {"he", "she"}

    def _has_an_unknown_name(self) -> bool:
        tokens = self.fact.phrases[0].tokens
        story = [token for fact in self.earlier[-1:] if fact.kind == "story" for token in fact.tokens]
        # A stat block's name is that of a foe who is not at the table, and so not of the one who is.
        if any(token.key == Anchor.BLOCK for token in (*story, *tokens)):
            return True
        for verb, word in pairwise(tokens):
            is_unknown = word.word.isalpha() and word.key.islower() and word.key not in model().known.everyday
            if is_unknown and verb.is_("hit", "attack", "at", "on", ">"):
                return True
        unknown = (
            token
            for token in tokens
            if token.word.isalpha() and token.key not in model().known.of_facts and not token.values
        )
        return any(
            token.key not in (Anchor.PC, Anchor.FOE, Anchor.FEATURE, Anchor.PART, Anchor.GEAR, Anchor.ITEM, Anchor.EXP)
            and (token.role in ("who", "whom") or self.text[token.start].isupper())
            for token in unknown
            if token.start
        )

    def _names_a_stranger(self) -> bool:
        """Whether the line may name somebody in a way that was not understood, as `the jailer` for a Gaoler."""
        tokens = [token for fact in (*self.earlier, self.fact) for token in fact.tokens]
        opens_with_one = (
            tokens[0].word.isalpha() and not tokens[0].names and tokens[0].key not in model().known.of_facts
        )
        before_the_verb = takewhile(lambda token: not token.is_("take", "mark", "suffer"), self.fact.tokens)
        has_a_subject = self.fact.says("take", "mark", "suffer") and any(
            token.word.endswith("s") for token in before_the_verb
        )
        is_a_deed = self.fact.kind in ("attack", "use")
        return (
            opens_with_one
            or has_a_subject
            or self._has_an_unknown_name()
            or (is_a_deed and any(one.is_("the") and not after.names for one, after in pairwise(tokens)))
        )

    def _fits(self, id: Id, kinds: Sequence[Kind]) -> bool:
        one = self.table.creatures.get(id)
        is_in_line = any(id in (*mention.subjects, *mention.objects) for mention in self.mentions if mention.is_in_line)
        return one is not None and one.kind in kinds and id not in self.subjects and (is_in_line or not one.gone)


def amount_of(token: Token) -> int | None:
    """What a number comes to, or a word that dictation puts for one."""
    return abs(token.values[0]) if token.values else _AS_NUMBERS.get(token.word)
