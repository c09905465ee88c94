"""Records as they arrive, for screens and streams that follow a live table."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.compare import compare
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, lens_for
from dh_projections.narration.action_summary import Telling
from dh_projections.narration.summary import summary

LONGEST = 500


@frozen
class News:
    """One record in words. The headline is empty where the audience may know nothing of it."""

    number: int
    kind: str
    by: str
    headline: str = ""
    story: str = ""
    changes: tuple[str, ...] = ()


def feed(campaign: Campaign, after: int, audience: Audience) -> tuple[News, ...]:
    """The records after that number, or the last `LONGEST` of them."""
    return view_of(campaign).read(lambda timeline: tuple(_news(timeline, after, audience)))


def _news(now: Timeline, after: int, audience: Audience) -> Iterator[News]:
    start = min(max(after, now.last - LONGEST, 0), now.last)
    now.need(start + 1)
    records = now.records_after(start)
    for record in records:
        now.need(min((revision.place[0] for revision in record.revisions), default=now.last))

    lens = lens_for(audience).keeping_secrets_of(now)
    then = now.until(start)
    for record in records:
        comparison = compare(then, record)
        then.add(record, comparison.after)
        withheld = not lens.gm and _taken_back(now, record)
        telling = Telling() if withheld else summary(comparison, lens)
        yield News(
            number=record.number,
            kind=record.kind,
            by=lens.seat_name(record.seat, comparison.before),
            headline=telling.headline,
            story=telling.story,
            changes=telling.changes,
        )


def _taken_back(now: Timeline, record: StoredRecord) -> bool:
    """Whether the GM has since struck a line, reworded it or made it secret. A player who is late is not told it."""
    if record.said is None:
        return False
    action = now.actions[record.revisions[0].number]
    standing = [part.said.words for part in action.parts() if not part.struck]
    return not action.stands or record.said.words not in standing
