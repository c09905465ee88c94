"""Records as they arrive, for screens and streams that follow a live table."""

from attrs import frozen

from dh_events import Campaign
from dh_events.records import Entry
from dh_events.timeline.compare import compare
from dh_events.timeline.timeline import Timeline
from dh_projections._lens import Audience, lens_for, secret_by_now
from dh_projections._narrate import summary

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
        entries = now.entries[start + 1 - now.first :]
        for entry in entries:
            now.need(min((revision.place[0] for revision in entry.revisions), default=now.last))
        then = Timeline(now.base, now.first, now.entries[: start + 1 - now.first])
        lens = lens_for(audience)._replace(hidden=secret_by_now(now))
        found = []
        for entry in entries:
            comparison = compare(then, entry)
            then.add(entry, comparison.after)
            by = "gm" if entry.seat == "gm" else lens.name(entry.seat, comparison.before)
            told = summary(comparison, lens) if lens.gm or not _taken_back(now, entry) else ("", "", ())
            found.append(News(entry.number, entry.kind, by, *told))
        return tuple(found)

    return campaign._read(read)


def _taken_back(now: Timeline, entry: Entry) -> bool:
    """A player who catches up late is not told what the GM has since struck, reworded or made secret."""
    if entry.said is None:
        return False
    action = now.actions[entry.revisions[0].number]
    standing = [action.said, *(one.said for one in action.follow_ups if not one.struck)]
    return not action.stands or entry.said not in standing
