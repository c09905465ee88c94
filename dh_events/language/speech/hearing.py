"""Cuts a sentence into clauses, and has a frame read each. The longest clause that a frame understands comes first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dh_events import events as e
from dh_events import limits
from dh_events.errors import CampaignError, NotUnderstood, Question
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.language.speech import echoes, leftovers, openers
from dh_events.language.speech.cast import Cast
from dh_events.language.speech.clause import Clause, NoReading, Sentence, story_text
from dh_events.language.speech.flags import without_flags, without_options
from dh_events.language.speech.frames.catalog import FRAMES
from dh_events.language.speech.grouping import regrouped
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Change, Part, unclear
from dh_events.language.speech.situation import Situation
from dh_events.language.speech.tagging import items_of
from dh_events.language.words import with_word

_STOPS = {
    "QUESTION": "That is a question. Did it happen?",
    "SUPPOSITION": "`{}` says that it has not happened yet. Has it?",
    "ANOTHER_DAY": "`{}` puts it at another time. Did it happen just now?",
    "NEGATION": "`{}` says that it did not happen. What did?",
}
_SAY_IT = "Nothing was recorded. Say what happened, once it has."
_TRACK_NAMES = {Track.HP: "HP", Track.ARMOR: "Armor Slot"}


class Heard(NamedTuple):
    """The exact lines that a sentence means. `notes` say what was left out of them, as already counted."""

    lines: tuple[str, ...]
    notes: tuple[str, ...] = ()


class _Read(NamedTuple):
    """One clause: its parts, its story, and how many items it took."""

    parts: Sequence[Part]
    story: str
    length: int
    clause: Clause | None = None


def hear(text: str, situation: Situation, *, amending: bool = False) -> Heard | None:
    """What a sentence means, or None if it is not table speech at all. It raises a question sooner than guess.

    With `amending`, it says what the latest action should have been.
    """
    cast = Cast(situation.table, text)
    text = without_options(text)
    opened = openers.read(text, situation, cast)
    if opened:
        return Heard((opened,))
    if amending or _is_starred(text):
        text = f"actually {text}"
    text, flags = without_flags(text, cast)
    items = items_of(text, cast)
    if len(items) > limits.WORDS_IN_A_SENTENCE:
        return None
    try:
        heard = _with_speaker(Sentence(text, cast), items, _flagging(situation, flags))
    except NoReading:
        _refuse_what_did_not_happen(text, items)
        return None
    except NotUnderstood as error:
        if error.question and flags:
            error.question = _flagged_question(error.question, flags)
        raise
    return heard._replace(lines=tuple(_flagged(line, flags) for line in heard.lines))


def _is_starred(text: str) -> bool:
    """In a chat, `*fear` corrects the last message."""
    return text.count("*") == 1 and "*" in (text.strip()[0], text.strip()[-1])


def _flagged(text: str, flags: Sequence[str]) -> str:
    return with_word(text, " ".join(flags)) if flags else text


def _flagged_question(question: Question, flags: Sequence[str]) -> Question:
    """The answers keep the sentence's flags, so that a secret stays one."""
    answers = tuple(answer._replace(line=_flagged(answer.line, flags)) for answer in question.answers)
    before, _, after = _flagged("\t0".join(question.blank or ()), flags).partition("\t0")
    return Question(question.text, answers, (before, after) if question.blank else None)


def _flagging(situation: Situation, flags: Sequence[str]) -> Situation:
    """The situation in which every line that is tried carries these flags."""

    def after(line: str) -> tuple[Situation, tuple[e.Event, ...]]:
        following, events = situation.after(_flagged(line, flags))
        return _flagging(following, flags), events

    return situation._replace(after=after) if flags else situation


def _with_speaker(sentence: Sentence, items: list[Item], situation: Situation) -> Heard:
    """`Vey: I mark a stress` is Vey's own line. Any other colon starts story text, or the result of what came first."""
    if len(items) > 2 and items[1].key == ":" and items[0].is_("WHO", "gm") and not items[0].is_("WHICH", "PRONOUN"):
        ids = items[0].ids
        is_player = len(ids) == 1 and situation.is_pc(ids[0])
        situation = situation._replace(subject=ids or None, named=ids, me=ids[0] if is_player else situation.me)
        items = items[2:]
    if _asks_a_question(items):
        raise NoReading
    colon = next((at for at, item in enumerate(items) if item.key == ":"), None)
    if colon is None:
        return _Hearing(sentence).all_of(items, situation)
    head, rest = items[:colon], items[colon + 1 :]
    story = sentence.text[items[colon].end :].strip()
    readings = [(head, story), (items, "")]
    if any(item.is_("N", "SIGNED", "FACES", "succeed", "fail", "crit", "hit", "miss") for item in rest):
        readings = [(items, "")] if _must_be_read(rest) else readings[::-1]
    failures: list[Exception] = []
    for words, told in readings:
        try:
            return _Hearing(sentence).all_of(words, situation, told)
        except (NoReading, NotUnderstood) as failure:
            failures.append(failure)
    raise next((failure for failure in failures if isinstance(failure, NotUnderstood)), failures[0])


def _must_be_read(after_a_colon: Sequence[Item]) -> bool:
    """Whether these words are a result, which may not be passed over as story: `15 with Fear`, not `Missing Boats`."""
    has_figures = any(item.is_("N", "SIGNED", "FACES") for item in after_a_colon)
    has_game_words = any(
        item.is_("TRACK", "damage", "succeed", "fail", "crit", "hit", "miss") for item in after_a_colon
    )
    return (has_figures and has_game_words) or not any(item.is_("STORY", "EVERYDAY") for item in after_a_colon)


def _asks_a_question(items: Sequence[Item]) -> bool:
    """`Does Vey mark a stress` needs no question mark."""
    words = [item for item in items if not item.is_("the", ",", "then", "and", "ok", "okay", "wait")]
    if len(words) < 2 or words[0].key not in ("is", "are", "was", "were", "do", "does", "did", "has"):
        return False
    return words[1].is_("WHO", "that", "gm", "COUNTDOWN", "fear", "there")


def _refuse_what_did_not_happen(text: str, items: Sequence[Item]) -> None:
    if not any(item.is_("GAME", "CONDITION", "rest") for item in items):
        return
    if _asks_a_question(items):
        raise unclear(_STOPS["QUESTION"], hint=_SAY_IT)
    for kind, message in _STOPS.items():
        for item in items:
            if item.is_(kind):
                error = unclear(message.format(text[item.start : item.end]), hint=_SAY_IT)
                error.span = (item.start, item.end)
                raise error


class _Hearing:
    """Reads the clauses of one sentence in turn, each against the table that those before it leave."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.lines: list[str] = []
        self.stories: list[list[str]] = []
        self.notes: list[str] = []
        self.untold: list[str] = []
        self.takes_story = True
        self.again = ""
        self.worked_out: list[Change] = []
        self.groups: list[Item] = []

    def all_of(self, items: Sequence[Item], situation: Situation, story: str = "") -> Heard:
        """The exact lines for all of these items, with this story after the last."""
        if leftovers.is_empty(items):
            raise NoReading
        self._clauses(items, situation)
        if not self.lines:
            if not self.notes:
                raise NoReading
            error = unclear(self.notes[0], {"Count it again": self.again} if self.again else None)
            error.code = "already_counted"
            raise error
        self.stories[-1] += [*(self.untold if self.takes_story else ()), story]
        told = [", ".join(filter(None, stories)) for stories in self.stories]
        lines = [f"{line}: {text}" if text else line for line, text in zip(self.lines, told, strict=True)]
        return Heard(tuple(lines), tuple(self.notes))

    def _clauses(self, items: Sequence[Item], situation: Situation) -> None:
        while not leftovers.is_empty(items):
            if len(self.lines) >= limits.CHANGES_IN_A_SENTENCE:
                raise NotUnderstood("too_large", "That is too many changes for one sentence.", "Split it up.")
            read = self._longest(items, situation)
            if read.clause is None:
                situation = _after_story(items[: read.length], situation)
            else:
                clause = read.clause
                self.notes += [clause.note] if clause.note else []
                self.again = clause.again
                subject = situation.subject if clause.subject_ids is None else clause.subject_ids or None
                situation = situation._replace(subject=subject, named=(*clause.named, *situation.named))
            self.groups += [item for item in items[: read.length] if item.group]
            items = items[read.length :]
            self.untold.append(read.story)
            for part in read.parts:
                is_last = part is read.parts[-1] and leftovers.is_empty(items)
                if not self._is_echo(part, read, situation) and not self._is_price(part, items, situation):
                    try:
                        situation = self._add(self._regrouped(part, read, situation), situation, is_last=is_last)
                    except CampaignError:
                        self._check_the_rest(items)
                        raise

    def _regrouped(self, part: Part, read: _Read, situation: Situation) -> Part:
        """A clause's groups are its own, and one that it has as its subject from an earlier clause."""
        own = read.clause.items if read.clause else ()
        return regrouped(part, (one for one in self.groups if one in own or one.ids == situation.subject), situation)

    def _add(self, part: Part, situation: Situation, *, is_last: bool) -> Situation:
        self.lines.append(part.line)
        self.stories.append([part.text, *(self.untold if part.takes_story else ())])
        self.takes_story = part.takes_story
        self.untold = []
        if is_last:
            return situation
        after, events = situation.after(f"{part.line}: {part.text}" if part.text else part.line)
        self.worked_out += [] if part.changes else echoes.worked_out(events)
        return after._replace(me=situation.me, subject=situation.subject, named=situation.named)

    def _longest(self, items: Sequence[Item], situation: Situation) -> _Read:
        cuts = list(_cuts(items))
        for cut in reversed(cuts):
            head = items[:cut]
            tags = frozenset().union(*(item.tags for item in head))
            for frame in FRAMES:
                if tags.isdisjoint(frame.cues):
                    continue
                clause = Clause(self.sentence, head, situation, tags)
                try:
                    parts = frame.read(clause)
                    story = clause.story()
                except NoReading:
                    continue
                is_cut_short = cut < len(items) and not items[cut].is_(",", "and", "then")
                if is_cut_short and (clause.question or frame.ends_at_a_join):
                    continue  # what it lacks may be in the words that follow
                if clause.question and leftovers.is_a_clause_of_story(head, self.sentence.cast) and cut < len(items):
                    continue
                if clause.question:
                    self._check_the_rest(items[cut:])
                    raise clause.question
                return _Read(parts, story, cut, clause)
        for cut in cuts:
            head = items[:cut]
            is_apart = cut == len(items) or items[cut].is_(",", "and", "then", "as", "while")
            is_setting = head[0].is_("from", "in", "at", "on", "with", "after") and not any(item.ids for item in head)
            if (is_apart or is_setting) and leftovers.is_a_clause_of_story(head, self.sentence.cast):
                return _Read((), story_text(self.sentence.text, head), cut)
        raise NoReading

    def _check_the_rest(self, items: Sequence[Item]) -> None:
        """A question about one clause, or its refusal, is no use if a later word stops the sentence anyway."""
        if any(item.is_("STOP") for item in items):
            raise NoReading

    def _is_echo(self, part: Part, read: _Read, situation: Situation) -> bool:
        """Whether a part only says what this sentence has done already. Of what an earlier line did, it asks."""
        assert read.clause
        if not part.changes or any(item.is_("more") for item in read.clause.items):
            return False
        last = situation.last
        is_same_sentence = bool(self.lines)
        done = self.worked_out if is_same_sentence else echoes.worked_out(last.events if last else ())
        counted = [echoes.counted(change, done) for change in part.changes]
        if not any(counted):
            return False
        said = part.changes[0]
        track = _TRACK_NAMES.get(Track(said.track), said.track.title())
        if is_same_sentence and counted == [change.amount for change in part.changes]:
            self.notes.append(f"The {track} follows by itself, so it was counted once.")
            return True
        # A further cost after a paid one is everyday play. Only a gain or a wound gets said twice.
        is_cost = (said.amount < 0) != (said.track in (Track.STRESS, Track.ARMOR))
        if not is_same_sentence and is_cost and said.track != Track.HP and not read.clause.has("that"):
            return False
        amount = abs(max(counted, key=abs))
        if is_same_sentence or last is None:
            error = unclear(f"That comes to {amount} {track} by itself. Say it without the {track}.")
        else:
            error = unclear(f"#{last.number} has counted {amount} {track} already.", {"Count it again": part.line})
        error.code = "already_counted"
        raise error

    def _is_price(self, part: Part, rest: Sequence[Item], situation: Situation) -> bool:
        """Whether the next clause pays this by itself, as in `spends a hope to cast Ward`."""
        if not part.changes or leftovers.is_empty(rest):
            return False
        try:
            following = self._longest(rest, situation).parts
            events: tuple[e.Event, ...] = situation.after(following[0].line)[1] if following else ()
        except (NoReading, CampaignError):
            return False
        done = [] if not following or following[0].changes else echoes.worked_out(events)
        is_cost = all(change.amount < 0 or change.track in (Track.STRESS, Track.ARMOR) for change in part.changes)
        return is_cost and all(echoes.counted(change, done) == change.amount for change in part.changes)


def _cuts(items: Sequence[Item]) -> Iterator[int]:
    """Where a clause may end: before a join, a name or a verb. Never between a name and its verb."""
    has_begun = False
    for at, item in enumerate(items):
        before = items[at - 1]
        if has_begun and not before.is_(",", "and", "then"):
            after = items[at + 1] if at + 1 < len(items) else item
            is_purpose = item.is_("to", "for", "on") and after.is_("VERB", "FEATURE")
            is_new_subject = item.is_("WHO", "gm", "the") and not before.is_("SMALL", "which", "who")
            is_new_verb = item.is_("VERB") and not before.is_("WHO", "SMALL", "VERB")
            if item.is_(",", "and", "then", "as", "while") or is_purpose or is_new_subject or is_new_verb:
                yield at
        has_begun = has_begun or not leftovers.is_empty([item])
    yield len(items)


def _after_story(items: Sequence[Item], situation: Situation) -> Situation:
    """In `Vey slips and takes 6 damage`, the story gives the next clause its subject."""
    first = next(item for item in items if not leftovers.is_empty([item]))
    named = tuple(id for item in items if item.is_("WHO") and not item.is_("WHICH") for id in item.ids)
    after = items[items.index(first) + 1 :][:1]
    subject: tuple[Id, ...] | None = ()
    if first.is_("WHO") and not first.is_("WHICH", "PRONOUN") and not any(item.is_("'s") for item in after):
        subject = first.ids
    elif first.is_("i") or (situation.subject and (first.is_("VERB", "PRONOUN") or first.key.endswith("ing"))):
        subject = situation.subject
    return situation._replace(subject=subject, named=(*named, *situation.named))
