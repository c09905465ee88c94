"""Lines that were kept unsorted: their best readings, and `sort`, which puts one where the line was said."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import evolve

from dh_events import events as e
from dh_events.application import seats
from dh_events.application.entry import Entry, Sender
from dh_events.application.incoming import exact_lines_in
from dh_events.application.readings import inserted, reading_of, rewritten
from dh_events.application.several_lines import enter, in_secret
from dh_events.application.situations import situation_of
from dh_events.application.values import ToSort
from dh_events.english import words_in
from dh_events.errors import Answer, CampaignError, NotUnderstood, Refused
from dh_events.grammar import privacy
from dh_events.grammar.words import THEN, Line, head_and_rest, split, without_options
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.speech.doubts import READINGS_OFFERED, Doubt, Reading

_SORT = re.compile(r"\s*(?:sort|amend)[\s,]+#?(?P<number>[0-9]{1,9})\b[\s,]*(?P<choice>.*)", re.IGNORECASE)
_IN_SECRET = re.compile(r"(story|s|[abc]|[0-9]+),? +secret", re.IGNORECASE)
_HINT = "Such as: sort {0} 1, sort {0} story, sort {0} drop, or: sort {0} as Rune marks a stress"
# Sorting one line may settle these many of the next.
_READ_AGAIN = 5
_LONGEST_ANSWER = 6
_AROUND_AN_ANSWER = words_in("actually sorry oh that it s was is with the a roll as")
_KEYS = {"a": "1", "b": "2", "c": "3", "s": "story", "x": "drop"}


def _waiting(timeline: Timeline, number: int, seat: str) -> e.LeftUnsorted:
    line = timeline.head.unsorted.get(str(number))
    if line is None or seat not in (GM, line.by):
        raise Refused("not_unsorted", f"#{number} is not waiting to be sorted.", "`sort` lists those that are.")
    return line


def _index_of(timeline: Timeline, number: int) -> int:
    timeline.need(number)
    return timeline.index(timeline.actions[number].place)


def _read_again(timeline: Timeline, number: int, seat: str, retyped: str = "") -> Reading:
    """Reads an unsorted line, or other words for it, where it was said."""
    line = _waiting(timeline, number, seat)
    then = timeline.cut_at(_index_of(timeline, number))
    situation = situation_of(then, seat, speaker=line.by or GM)
    text, taken = (retyped, ()) if retyped else (line.text, line.taken)
    lines = tuple(exact_lines_in(text))
    refusal = None if taken or text == "undo" else refusal_of(lines[0], then, seat)
    try:
        reading = reading_of(text, refusal, then, situation, taken) if refusal or taken else Reading(lines)
    except CampaignError as error:
        reading = Reading(doubt=Doubt(error.message, (), refusal=error))
    return rewritten(reading, in_secret) if timeline.actions[number].said.secret else reading


def refusal_of(line: str, timeline: Timeline, seat: str) -> CampaignError | None:
    """Why this would not be taken as an exact line, if it would not."""
    try:
        Entry(timeline, Sender(seat).trying).add(evolve(split(line), preview=seat == GM))
    except CampaignError as error:
        return error
    return None


def to_sort(timeline: Timeline, number: int, seat: str = GM, doubt: Doubt | None = None) -> ToSort:
    """An unsorted line with its best readings. `doubt` is the reader's, where it has only just been read."""
    line = _waiting(timeline, number, seat)
    reading = Reading(doubt=doubt) if doubt else _read_again(timeline, number, seat)
    sure = THEN.join(reading.before)
    doubt = reading.doubt or Doubt("Is this right?" if sure else "Is it story?", (Answer(sure, sure),) * bool(sure))
    allowed = [one for one in doubt.readings if seat == GM or _may_send(one.line, timeline, number, seat)]
    readings = tuple(Answer(label, f"sort {number} as {exact}") for label, exact in allowed[:READINGS_OFFERED])
    hint = doubt.refusal.hint if doubt.refusal and not readings else ""
    question = f"{doubt.question} {hint}".strip()
    return ToSort(number, line.text, question, readings, line.by or GM, timeline.record(number).moment)


def _may_send(lines: str, timeline: Timeline, number: int, seat: str) -> bool:
    try:
        enter(Entry(timeline.cut_at(_index_of(timeline, number)), Sender(seat).trying), exact_lines_in(lines), Line(""))
    except CampaignError:
        return False
    return True


def answered_by(text: str, timeline: Timeline, seat: str) -> str | None:
    """The `sort` that a text comes to, if it answers the line just left unsorted, as `with hope` may."""
    last = next(timeline.open_before(), None)
    line = timeline.head.unsorted.get(str(last.number)) if last else None
    if line is None or (line.by or GM) != seat or len(text.split()) > _LONGEST_ANSWER:
        return None
    return _labelled(text, to_sort(timeline, line.number, seat))


def _labelled(text: str, line: ToSort) -> str | None:
    def gist(words: str) -> list[str]:
        return [word for word in re.findall(r"\w+", words.casefold()) if word not in _AROUND_AN_ANSWER]

    return next((exact for label, exact in line.readings if gist(label) == gist(text) != []), None)


def entry_for(timeline: Timeline, said: Line, sender: Sender, sentence: str = "") -> Entry:
    """The records that `sort N` makes: one that strikes the line, and those of what it meant."""
    order = _SORT.fullmatch(without_options(said.text))
    if order is None:
        raise NotUnderstood("unclear", "Start with `sort` and the line's number.", _HINT.format("N"))
    number = int(order["number"])
    hidden = _IN_SECRET.fullmatch(order["choice"].strip())
    choice = hidden[1] if hidden else order["choice"].strip()
    lines = _chosen(timeline, number, _KEYS.get(choice.casefold(), choice), sender.seat)
    lines = in_secret(lines) if hidden else lines
    entry = Entry(timeline, sender, sentence=sentence or said.text)
    _put_in_place(entry, number, lines, said, sender.seat)
    later = sorted(line.number for line in entry.after.head.unsorted.values() if line.number > number)
    for other in later[:_READ_AGAIN] if lines and sender.seat == GM else ():
        reading = _read_again(entry.after, other, GM)
        is_settled = reading.before and not reading.doubt and not _waiting(timeline, other, GM).by
        if is_settled and _read_again(timeline, other, GM).doubt:
            with suppress(CampaignError):
                _put_in_place(Entry(entry.after, sender.trying), other, reading.before, Line(""), GM)
                _put_in_place(entry, other, reading.before, Line("", preview=said.preview), GM)
                entry.notes.append(f"That settles #{other} too.")
    return entry


def _chosen(timeline: Timeline, number: int, choice: str, seat: str) -> Sequence[str]:
    line = _waiting(timeline, number, seat)
    if choice.casefold() == "drop":
        return ()
    if choice.casefold() == "story":
        _index_of(timeline, number)
        return [f"note{' secret' * timeline.actions[number].said.secret}: {line.text}"]
    if choice.isdecimal():
        readings = dict(enumerate(to_sort(timeline, number, seat).readings, 1))
        if int(choice[:9]) not in readings:
            raise NotUnderstood("out_of_range", f"#{number} has no reading {choice[:9]}.", _HINT.format(number))
        choice = readings[int(choice[:9])].line.removeprefix(f"sort {number} ")
    if not choice:
        raise NotUnderstood("missing_word", f"Say what #{number} meant.", _HINT.format(number))
    if len(choice.split()) <= _LONGEST_ANSWER:
        choice = (_labelled(choice, to_sort(timeline, number, seat)) or choice).removeprefix(f"sort {number} ")
    return _retyped(timeline, number, re.sub(r"(?i)^as\s+", "", choice), seat)


def _retyped(timeline: Timeline, number: int, text: str, seat: str) -> list[str]:
    """The exact lines for other words. They keep the line's story and secrecy, and repeat nothing taken."""
    is_exact = not refusal_of(exact_lines_in(text)[0], timeline, seat)
    private = privacy.in_story(text) or (None if is_exact else privacy.in_head(text))
    text, (head, story) = private.text if private else text, head_and_rest(_waiting(timeline, number, seat).text)
    reading = _read_again(timeline, number, seat, retyped=text)
    if reading.doubt:
        raise reading.doubt.refusal or NotUnderstood("unclear", reading.doubt.question, _HINT.format(number))
    if not reading.before and len(text.split()) < 2:
        raise NotUnderstood("unknown_word", f"`{text}` does not say what #{number} meant.", _HINT.format(number))
    later = takewhile(lambda record: record.joined, timeline.records_after(number))
    taken = [head_and_rest(record.line)[0] for record in (*timeline.entered_with(timeline.record(number)), *later)]
    lines = [line for line in reading.before or [f"note: {text}"] if is_exact or head_and_rest(line)[0] not in taken]
    # In `Isra: 14 with hope`, what follows the colon is the fact that is being retyped.
    is_story = any(map(str.isdigit, head)) or not any(map(str.isdigit, story))
    if lines and is_story and not any(head_and_rest(line)[1] for line in lines):
        lines[-1] += story
    return in_secret(lines) if private or timeline.actions[number].said.secret else lines


def _put_in_place(entry: Entry, number: int, lines: Sequence[str], said: Line, seat: str) -> None:
    timeline = entry.after
    index = _index_of(timeline, number)
    is_last = not any(action.stands for action in timeline.between(index + 1))
    if seat != GM and not is_last:
        raise seats.forbidden("Play has moved on, so that line is the GM's to sort.")
    previous = next(iter(timeline.open_before(index)), None)
    lines = [f"undo {previous.number}" if line == "undo" and previous else line for line in lines]
    entry.add_strike(number, said)
    entry.moment = timeline.record(number).moment
    enter(entry, lines if is_last else list(inserted(lines, number)), said)
    entry.moment = None
