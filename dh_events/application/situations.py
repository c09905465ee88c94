"""What the reader of sentences is told of the game, and how it tries a line."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from dh_events import events as e
from dh_events.application import seats
from dh_events.application.entry import Entry, Sender
from dh_events.errors import CampaignError, NotUnderstood
from dh_events.events.ids import Id
from dh_events.grammar.words import split
from dh_events.history.records import GM, Revision
from dh_events.history.timeline import Timeline
from dh_events.speech.situation import Situation


def situation_of(timeline: Timeline, seat: str, *, speaker: str = GM, consenting: tuple[str, ...] = ()) -> Situation:
    """The end of a timeline, as this seat knows it. The GM may read the words of another `speaker`."""
    is_gm = seat == GM

    def known(actions: Iterable[Revision]) -> Iterable[Revision]:
        return actions if is_gm else (action for action in actions if not action.said.secret)

    def after(text: str) -> tuple[Situation, tuple[e.Event, ...]]:
        entry = Entry(timeline, Sender(seat).trying)
        try:
            entry.add(evolve(split(text), preview=is_gm, consenting=consenting))
        except CampaignError as error:
            raise about_the_sentence(error, text) from None
        entry.finish_step()
        old, new, _, _ = entry.comparisons[0].differences[0]
        events = tuple(event for event in new.events if old is None or event not in old.events)
        return situation_of(entry.after, seat, speaker=speaker, consenting=consenting), events

    me = speaker if is_gm else seat
    return Situation(
        table=timeline.head if is_gm else seats.as_players_know_it(timeline.head),
        me=None if me == GM else Id(me),
        earlier=lambda: known(timeline.open_before()),
        past=lambda: known(standing(timeline)),
        after=after,
    )


def standing(timeline: Timeline) -> Iterator[Revision]:
    """The actions that stand, latest first. Those that were folded away are loaded only if it comes to them."""
    for index in reversed(range(len(timeline.order))):
        action = timeline.at(index)
        if action.stands:
            yield action
    timeline.need(timeline.first - 1)


def last_line(timeline: Timeline) -> int:
    """The number that `amend last` stands for."""
    action = next(standing(timeline), None)
    if action is None:
        raise NotUnderstood("unclear", "Nothing stands yet.", "`history` gives each action's number.")
    return action.number


def about_the_sentence(error: CampaignError, exact_line: str) -> CampaignError:
    """An exact line's error points into words that the sender never typed."""
    error.span = error.line = None
    if isinstance(error, NotUnderstood):
        error.message = f"That reads as `{exact_line}`. {error.message}"
    return error
