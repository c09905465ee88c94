"""Has speech read a sentence against the timeline, and enters the exact lines that it comes to."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from attrs import evolve

from dh_events import events as e
from dh_events import limits
from dh_events.application import seats
from dh_events.application.entering import Entry, Sender
from dh_events.errors import CampaignError, NotUnderstood
from dh_events.events.ids import Id
from dh_events.history.proposal import Request
from dh_events.history.records import GM, RecordKind, Revision
from dh_events.history.timeline import Timeline
from dh_events.language.privacy import Private
from dh_events.language.speech.hearing import Heard, hear
from dh_events.language.speech.situation import Situation
from dh_events.language.words import Line, split, with_word
from dh_events.verbs.catalog import VERBS

_AIMED = re.compile(
    r"\s*(?P<verb>amend|retell|insert\s+after)\s+(?:the\s+)?(?:#?(?P<number>[0-9]{1,9})|last(?:\s+(?:one|line))?)"
    r"(?P<rest>(?:[\s,:].*)?)",
    re.IGNORECASE,
)
_CORRECTIONS = ("undo ", "redo ", "amend ", "insert ", "retell ")


def entry_for(
    timeline: Timeline, said: Line, sender: Sender, exact: CampaignError, *, look_first: bool, private: Private | None
) -> Entry:
    """The records that a sentence makes. `exact` is why it is no exact line, and is raised if it is no sentence."""
    try:
        heard = _hear(private.text if private else said.text, timeline, sender.trying)
    except CampaignError as error:
        if said.words and said.words[0].key in VERBS and isinstance(error, NotUnderstood):
            question = error.question
            if not (error.span or (question and (question.answers or question.blank))):
                raise exact from None
            error.span = error.span or exact.span
        raise error from None
    if heard is None:
        raise exact
    said.preview |= look_first and any(text.startswith(_CORRECTIONS) for text in heard.lines)

    entry = Entry(timeline, sender, sentence=said.text)
    for text in heard.lines:
        if text.partition(":")[0] in ("undo", "redo") and len(heard.lines) > 1:
            text = _aimed_step(text, entry.after)
        if private and not split(text).secret:
            text = with_word(text, "secret")
        try:
            entry.add(_with_options(split(text), said, is_first=not entry.comparisons))
        except CampaignError as error:
            is_nearly_exact = said.words and said.words[0].key == text.split()[0] and "last" not in said.text.casefold()
            if is_nearly_exact and isinstance(error, NotUnderstood):
                raise exact from None
            raise _about_the_sentence(error, text) from None
    entry.notes += heard.notes
    return entry


def _with_options(line: Line, said: Line, *, is_first: bool) -> Line:
    line = evolve(line, preview=said.preview, keep=said.keep, drop=said.drop, consenting=said.consenting)
    return evolve(line, seen=said.seen, thrown=said.thrown) if is_first else line


def _about_the_sentence(error: CampaignError, exact_line: str) -> CampaignError:
    """An exact line's error points into words that the sender never typed."""
    error.span = error.line = None
    if isinstance(error, NotUnderstood):
        error.message = f"That reads as `{exact_line}`. {error.message}"
    return error


def _aimed_step(text: str, timeline: Timeline) -> str:
    """Beside other changes `undo` strikes by number, so that the next `undo` can take back the whole sentence."""
    last = timeline.next_undo()
    if text.startswith("redo") or last is None or last.kind not in (RecordKind.PLAY, RecordKind.FOLLOW_UP):
        raise NotUnderstood("unclear", "That steps over a correction.", "Enter it by itself.")
    numbers = " ".join(str(record.number) for record in timeline.entered_with(last))
    return text.replace("undo", f"undo {numbers}", 1)


def _hear(text: str, timeline: Timeline, sender: Sender) -> Heard | None:
    aimed = _AIMED.fullmatch(text)
    if aimed is None or sender.seat != GM:
        return hear(text, _situation(timeline, sender))
    verb, rest = " ".join(aimed["verb"].lower().split()), aimed["rest"]
    number = int(aimed["number"]) if aimed["number"] else last_line(timeline)
    as_exact = f"{verb} {number}{rest}"
    if not aimed["number"]:
        try:
            Entry(timeline, sender).add(evolve(split(as_exact), preview=True))
        except NotUnderstood:
            pass
        else:
            return Heard((as_exact,))
    words, heard = rest.lstrip(" ,"), None
    if verb == "amend":
        heard = _amendment(words, timeline, sender, number)
    elif verb == "insert after":
        heard = _insertion(words, timeline, sender, number)
    return heard or (None if aimed["number"] else Heard((as_exact,)))


def last_line(timeline: Timeline) -> int:
    """The number that `amend last` stands for."""
    action = next(_this_session(timeline), None)
    if action is None:
        raise NotUnderstood("unclear", "Nothing stands in this session yet.", "`history` gives each action's number.")
    return action.number


def _amendment(words: str, timeline: Timeline, sender: Sender, number: int) -> Heard | None:
    """`amend 14 it was with hope` restates a part, and `amend 14 Vey marks a stress` the whole."""
    action, _ = Request(timeline, split("")).standing_part(number)
    index = timeline.index(action.place)
    now = _situation(timeline, sender)
    before = now._replace(table=timeline.table_before(index), earlier=lambda: timeline.open_before(index))
    with suppress(NotUnderstood):
        whole = hear(words, before._replace(earlier=tuple, session=tuple, after=_takes_one_change))
        if whole and not whole.lines[0].startswith(_CORRECTIONS):
            return Heard((f"amend {number} {whole.lines[0]}",))
    part = hear(words, before._replace(earlier=lambda: [action], session=tuple, after=_takes_one_change), amending=True)
    return part if part and part.lines[0].startswith("amend ") else None


def _takes_one_change(_: str) -> tuple[Situation, tuple[e.Event, ...]]:
    raise NotUnderstood("unclear", "An amendment is one change.", "Add any other with `insert after`.")


def _insertion(words: str, timeline: Timeline, sender: Sender, number: int) -> Heard | None:
    heard = hear(words, _situation(timeline, sender, after=number))
    if heard is None:
        return None
    # Each change goes after the one before it.
    places = [number, *range(timeline.last + 1, timeline.last + len(heard.lines))]
    lines = (f"insert after {place} {line}" for place, line in zip(places, heard.lines, strict=True))
    return heard._replace(lines=tuple(lines))


def _situation(timeline: Timeline, sender: Sender, after: int | None = None) -> Situation:
    """The table as this seat knows it: now, or straight after the action with this number."""
    is_gm = sender.seat == GM
    index = len(timeline.order)
    if after is not None:
        index = timeline.index(Request(timeline, split("")).action(after).place) + 1 if after else 0
    table = timeline.table_before(index)

    def known(actions: Iterable[Revision]) -> Iterable[Revision]:
        return actions if is_gm else (action for action in actions if not action.said.secret)

    def try_line(text: str) -> tuple[Situation, tuple[e.Event, ...]]:
        entry = Entry(timeline, sender)
        line = split(text if after is None else f"insert after {after} {text}")
        try:
            entry.add(evolve(line, preview=is_gm))
        except CampaignError as error:
            raise _about_the_sentence(error, text) from None
        entry.finish_step()
        record, differences, _, _ = entry.comparisons[0]
        old, new = differences[0].old, differences[0].new
        events = tuple(event for event in new.events if old is None or event not in old.events)
        return _situation(entry.after, sender, None if after is None else record.number), events

    return Situation(
        table=table if is_gm else seats.as_players_know_it(table),
        me=None if is_gm else Id(sender.seat),
        earlier=lambda: known(timeline.open_before(index)),
        session=lambda: known(_this_session(timeline)),
        after=try_line,
    )


def _this_session(timeline: Timeline) -> Iterator[Revision]:
    """The actions that stand in this session, latest first, as far back as a follow-up could reach."""
    for index in reversed(range(max(len(timeline.order) - limits.REACH, 0), len(timeline.order))):
        action = timeline.at(index)
        if action.stands:
            yield action
        if any(isinstance(event, e.SessionStarted) for event in action.events):
            return
