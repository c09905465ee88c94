"""Builds a tagging's facts in turn, and tries each one's lines on the table that those before it leave."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from dh_events import events as e
from dh_events.english import words_in
from dh_events.errors import CampaignError
from dh_events.events.ids import Id
from dh_events.grammar.words import with_word
from dh_events.history.records import Revision
from dh_events.speech import checks
from dh_events.speech.anchors import Finder
from dh_events.speech.builders import BUILDERS
from dh_events.speech.facts import DEEDS, Fact
from dh_events.speech.model import model
from dh_events.speech.name_index import copy_number
from dh_events.speech.scope import Fork, Incomplete, Mention, NotAFact, Scope
from dh_events.speech.situation import Situation
from dh_events.speech.tokens import Anchor, Token
from dh_events.state.table import Table

PAYMENTS = ("spend", "mark", "bare", "lose")
_SUPPOSING = words_in("if unless when whenever once suppose would could might last next tomorrow")
# A pronoun reaches back over this many lines.
_LINES_RECALLED = 4
Span = tuple[int, int]


class Judged(NamedTuple):
    """One fact, with its exact lines. It is story if it has none and `is_story`, and else was counted already.

    It is sure unless it has `forks` or a `fault`, which is what it lacks or why the table refuses it.
    """

    fact: Fact
    lines: tuple[str, ...] = ()
    forks: tuple[Fork, ...] = ()
    fault: CampaignError | Incomplete | None = None
    is_story: bool = False
    notes: tuple[str, ...] = ()
    about: tuple[Id, ...] = ()

    @property
    def is_sure(self) -> bool:
        """Whether there is nothing to ask."""
        return not self.forks and self.fault is None

    @property
    def has_no_reading(self) -> bool:
        """Whether it holds a fact that no line could be made of."""
        return self.fault is not None and not self.lines


def _meant_by(token: Token, before: Token | None, table: Table) -> tuple[Id, ...]:
    """Whom a name in some story stands for, if that is plain."""
    present = [table.creatures[Id(id)] for id in token.names[Anchor(token.key)] if id in table.creatures]
    fitting = [one for one in present if not one.gone] or present
    if before and before.key == "NTH":
        fitting = [one for one in present if copy_number(one.name) == before.values[0]]
    return tuple(one.id for one in fitting) if token.is_plural or token.is_whole or len(fitting) == 1 else ()


def _mention_in(tokens: Sequence[Token], table: Table, *, is_in_line: bool = True) -> Mention:
    """Whom some story speaks of. The first name is taken for its subject."""
    named = [token for token in tokens if token.key in (Anchor.PC, Anchor.FOE)]
    meant = (_meant_by(token, before, table) for before, token in pairwise([None, *tokens]) if token and token in named)
    groups = [group for group in meant if group]
    opening = [
        token
        for token in tokens
        if token.word[0].isalpha() and not token.is_("and", "so", "then", "but", "the", "um", "uh", "okay")
    ]
    has_a_subject = bool(groups and opening and opening[0] is named[0]) or len(groups) > 1
    if len(groups) > 1 and any(
        token.key == "and" and named[0].end < token.start < named[1].start <= token.end + 1 for token in tokens
    ):
        groups[:2] = [groups[0] + groups[1]]
    subjects, objects = (groups[0], groups[1:]) if has_a_subject else ((), groups)
    return Mention(subjects, tuple(id for group in objects for id in group), is_in_line)


def mentions_before(situation: Situation) -> list[Mention]:
    """Whom the last few lines were about, latest last."""
    mentions = (_mention_of(action, situation) for action in islice(situation.earlier(), _LINES_RECALLED))
    return [mention for mention in mentions if mention.subjects or mention.objects][::-1]


def _mention_of(last: Revision, situation: Situation) -> Mention:
    if last.said.intent["t"] in ("note", "unsorted"):
        tokens = Finder(last.said.story[:300], situation.table, model().known).tokens()
        mention = _mention_in(tokens, situation.table, is_in_line=False)
        return mention._replace(is_unsorted=last.said.intent["t"] == "unsorted")
    rolls = [event.who for event in last.events if isinstance(event, e.DualityRolled | e.D20Rolled | e.FeatureUsed)]
    touched = [
        getattr(event, "to", None) or getattr(event, "target", None) or getattr(event, "who", None)
        for event in last.events
    ]
    others = tuple(dict.fromkeys(Id(id) for id in touched if id in situation.table.creatures and id not in rolls[:1]))
    is_over = any(isinstance(event, e.DualityRolled | e.D20Rolled | e.CreatureAdded) for event in last.events)
    return Mention(tuple(rolls[:1]) or others, others if rolls else (), is_in_line=False, is_over=is_over)


class Referee:
    """Judges the facts of one text. Those that start within a span in `skipped` are passed over."""

    def __init__(self, text: str, situation: Situation, skipped: Collection[Span] = ()) -> None:
        self._text, self._start, self._skipped = text, situation, skipped
        self._mentions = mentions_before(situation)

    def judge(
        self, facts: Sequence[Fact], picks: Mapping[int, Sequence[int]] = {}, also_skipped: Collection[Span] = ()
    ) -> list[Judged]:
        """Each fact that is not skipped. `picks` settle the forks of the fact at each index."""
        situation, mentions, judged = self._start, list(self._mentions), []
        caused: list[e.Event] = []
        for index, fact in enumerate(facts):
            if any(start <= fact.span[0] < end for start, end in (*self._skipped, *also_skipped)):
                mentions.append(_mention_in(fact.tokens, situation.table))
                continue
            coming = self._coming(facts, index, situation, mentions) if fact.kind in PAYMENTS else ()
            scope = Scope(
                fact,
                self._text,
                situation,
                mentions,
                facts[:index],
                facts[index + 1 :],
                [*caused, *coming],
                picks.get(index, ()),
            )
            one, situation, events = _judged(scope)
            if (
                any(earlier.kind == "if" and earlier.says(*_SUPPOSING) for earlier in facts[:index])
                and one.lines
                and one.is_sure
            ):
                one = one._replace(forks=(Fork("Did that happen?", ("Yes",)),))
            if index and facts[index - 1].tokens[-1].word == "or" and one.lines and one.is_sure:
                one = one._replace(forks=(Fork("Which of them?", ("Yes",)),))
            caused += events
            added = tuple(event.who for event in events if isinstance(event, e.CreatureAdded))
            mention = (
                Mention(scope.subjects or added, scope.objects)
                if not one.is_story
                else _mention_in(fact.tokens, situation.table)
            )
            if mention.objects and not mention.subjects and mentions and mentions[-1].is_in_line:
                mention = mention._replace(subjects=mentions[-1].subjects)
            mentions += [mention] if mention.subjects or mention.objects else []
            judged.append(one._replace(about=(*mention.subjects, *mention.objects)))
        return judged

    def _coming(
        self, facts: Sequence[Fact], index: int, situation: Situation, mentions: list[Mention]
    ) -> Sequence[e.Event]:
        """The events of the deed that a payment is for, since that may pay for itself."""
        following = (at for at in range(index + 1, len(facts)) if facts[at].kind not in ("story", *PAYMENTS))
        for at in following:
            if facts[at].kind not in (*DEEDS, "spotlight", "help", "move"):
                break
            known = [*mentions, *(_mention_in(fact.tokens, situation.table) for fact in facts[index:at])]
            known = [one for one in known if one.subjects or one.objects]
            one, _, events = _judged(Scope(facts[at], self._text, situation, known, facts[:at], facts[at + 1 :]))
            if one.lines:
                return events
        return ()


def _judged(scope: Scope) -> tuple[Judged, Situation, list[e.Event]]:
    fact, situation = scope.fact, scope.situation
    try:
        lines = BUILDERS[fact.kind](scope)
    except NotAFact:
        conditions = {held.name for one in scope.table.creatures.values() for held in one.conditions}
        # What comes before the word that makes it unreal may have happened all the same.
        real = (
            takewhile(lambda token: token.key not in model().needs["if"], fact.tokens)
            if fact.kind == "if"
            else fact.tokens
        )
        is_supposed = fact.kind in ("ask", "react", "payer") or (fact.kind == "if" and fact.says(*_SUPPOSING))
        sign = None if is_supposed else checks.sign_of_a_fact(list(real), conditions)
        fault = Incomplete(f"`{sign}` looks like something to record. What happened?") if sign else None
        return Judged(fact, fault=fault, is_story=not fault), situation, []
    except (Incomplete, CampaignError) as fault:
        return Judged(fact, fault=fault), situation, []
    loose_end = checks.loose_end(fact) or checks.misgiving(fact, scope.earlier, scope.later)
    forks = (*scope.forks, *([Fork(loose_end, ("Yes",))] if loose_end else []))
    judged = Judged(fact, forks=forks, notes=tuple(scope.notes))
    events: list[e.Event] = []
    for line in lines:
        for attempt in _attempts(line):
            try:
                situation, more = situation.after(attempt)
            except CampaignError as error:
                if error.code in ("said_twice", "no_change"):
                    judged = judged._replace(notes=(*judged.notes, error.message))
                    break
                judged = judged._replace(fault=judged.fault or error)
                if error.forceable and attempt == line:
                    continue
                return judged._replace(lines=()), scope.situation, []
            judged = judged._replace(lines=(*judged.lines, attempt))
            events += more
            break
    return judged, situation, events


def _attempts(line: str) -> Iterator[str]:
    yield line
    yield with_word(line, "force")
