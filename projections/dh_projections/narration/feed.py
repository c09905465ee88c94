"""Records as they arrive, for screens and streams that follow a live table."""

from attrs import frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.compare import compare
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, lens_for, secret_by_now
from dh_projections.narration.narrate import summary

LONGEST = 500


@frozen
class News:
    """The headline is empty where the audience may know nothing of it."""

    number: int
    kind: str
    by: str
    headline: str = ""
    story: str = ""
    changes: tuple[str, ...] = ()


def feed(campaign: Campaign, after: int, audience: Audience) -> tuple[News, ...]:
    """The records after that number, or the last `LONGEST` of them."""

    def read(now: Timeline) -> tuple[News, ...]:
        start = min(max(after, now.last - LONGEST, 0), now.last)
        now.need(start + 1)
        records = now.records[start + 1 - now.first :]
        for record in records:
            now.need(min((revision.place[0] for revision in record.revisions), default=now.last))
        then = Timeline(now.base, now.first, now.records[: start + 1 - now.first])
        lens = lens_for(audience)._replace(hidden=secret_by_now(now))
        found = []
        for record in records:
            comparison = compare(then, record)
            then.add(record, comparison.after)
            by = "gm" if record.seat == "gm" else lens.name(record.seat, comparison.before)
            told = summary(comparison, lens) if lens.gm or not _taken_back(now, record) else ("", "", ())
            found.append(News(record.number, record.kind, by, *told))
        return tuple(found)

    return view_of(campaign).read(read)


def _taken_back(now: Timeline, record: StoredRecord) -> bool:
    """A player who catches up late is not told what the GM has since struck, reworded or made secret."""
    if record.said is None:
        return False
    action = now.actions[record.revisions[0].number]
    standing = [action.said, *(one.said for one in action.follow_ups if not one.struck)]
    return not action.stands or record.said not in standing
