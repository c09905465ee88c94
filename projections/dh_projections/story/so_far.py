"""The whole story in brief, for a new player."""

from attrs import frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections.by_session import by_session
from dh_projections.lens import Lens
from dh_projections.sessions import Span
from dh_projections.story.memory import Remembered, remembered
from dh_projections.story.recap import recap_of
from dh_projections.story.statements import Passage

# Older sessions get only their headlines.
_SESSIONS_TOLD = 6
_MOST_PEOPLE = 12
_MOST_THREADS = 10


@frozen
class SoFar:
    """A passage for each session, the people who matter most, and the latest open threads. It is the players'."""

    campaign: str
    party: tuple[str, ...]
    sessions: tuple[Passage, ...]
    people: tuple[Remembered, ...]
    threads: tuple[Remembered, ...]


def story_so_far(campaign: Campaign) -> SoFar:
    """What a new player needs to know."""
    view = view_of(campaign)
    with view.steady():
        told, lists = by_session(view, "so-far", "players", _in_brief, _Brief), remembered(view, "players")
        party = tuple(pc.name for pc in view.table().party)
    old, recent = told[:-_SESSIONS_TOLD], told[-_SESSIONS_TOLD:]
    passages = [*(one.value.top for one in old), *(one.value.whole for one in recent)]
    people = sorted(lists["people"], key=lambda one: (-len(one.sessions), -len(one.mentions)))
    return SoFar(
        campaign=campaign.name,
        party=party,
        sessions=tuple(one for one in passages if one.sentences),
        people=tuple(people[:_MOST_PEOPLE]),
        threads=tuple(one for one in lists["threads"] if one.status == "open")[-_MOST_THREADS:],
    )


@frozen
class _Brief:
    whole: Passage
    top: Passage


def _in_brief(timeline: Timeline, span: Span, lens: Lens) -> _Brief:
    told = recap_of(timeline, [span], "", lens, "short")
    story = tuple(said for one in told.previously for said in one.sentences)
    return _Brief(Passage(told.title, story), Passage(told.title, (told.arc,) if told.arc else story[:1]))
