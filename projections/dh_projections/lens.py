"""Who is looking, and by what names they know things."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from dh_events import events as e
from dh_events.history.records import Revision
from dh_events.history.timeline import Timeline
from dh_events.state import Table

Audience = Literal["gm", "players"]


class Lens(NamedTuple):
    """`renamed` holds the latest names by id, which past views use too. `hidden` ids and texts are now secret."""

    gm: bool
    renamed: Mapping[str, str]
    hidden: frozenset[str] = frozenset()

    def name(self, id: str | None, *tables: Table) -> str:
        for table in tables:
            if name := table.name_of(id or ""):
                later = self.renamed.get(id or "")
                return later if later and later != table.renamed.get(id or "") else name
        return self.renamed.get(id or "", "somebody now absent")

    def sees(self, id: str | None, *tables: Table) -> bool:
        found = (table.countdowns.get(id or "") or table.npcs.get(id or "") for table in tables)
        return self.gm or not (id in self.hidden or any(one and one.secret for one in found))

    def sees_numbers(self, id: str, *tables: Table) -> bool:
        found = (table.creatures.get(id) for table in tables)
        return self.gm or any(one and one.kind in ("pc", "companion") for one in found)

    def text(self, text: str, secret: bool) -> str:
        return text if self.gm or not (secret or text in self.hidden) else ""

    def story(self, action: Revision, before: Table, after: Table) -> str:
        """The action's text, with that of its follow-ups."""
        if not self.gm and all(self._hidden(event, before, after) for event in _own_events(action)):
            return ""
        counted = {event.number for event in action.events if isinstance(event, e.FollowedUp)}
        parts = [action.said, *(one.said for one in action.follow_ups if one.number in counted)]
        return "; ".join(filter(None, (self.text(said.story, said.secret) for said in parts)))

    def _hidden(self, event: e.Event, before: Table, after: Table) -> bool:
        """Whether the event concerns only a secret, so that words about it would give it away."""
        match event:
            case e.CountdownTicked(id) | e.CountdownFired(id) | e.CountdownCancelled(id) | e.CountdownStarted(id):
                return not self.sees(id, before, after)
            case e.Removed(id) | e.Renamed(id):
                return not self.sees(id, before, after)
            case e.ThreadResolved(thread):
                return not self.gm and (found := before.threads.get(str(thread))) is not None and found.secret
            case e.BlockLearned() | e.Overruled():
                return not self.gm
            case e.SheetChanged(who):
                return not self.sees_numbers(who, after)
        return False


def _own_events(action: Revision) -> list[e.Event]:
    """Without those of a session that it happened to open."""
    opening = [event for event in action.events if getattr(event, "implicit", False) or _starts_a_pool(event)]
    return [event for event in action.events if event not in opening]


def _starts_a_pool(event: e.Event) -> bool:
    return isinstance(event, e.FearSet | e.TrackChanged) and event.cause in ("start", "refill")


def secret_by_now(timeline: Timeline) -> frozenset[str]:
    """For a view of the past as it was seen, which must not show players what has been made secret since."""
    found = set()
    for number, revisions in timeline.revised.items():
        if revisions[-1][1].said.secret:
            found |= {
                one.said.story for one in (*timeline.record(number).revisions[:1], *(one for _, one in revisions))
            }
    ids = (f"{action.number}.0" for action in timeline.between() if action.said.secret and _hides_itself(action))
    return frozenset({*found, *ids, *(id for id, one in timeline.head.countdowns.items() if one.secret)} - {""})


def _hides_itself(action: Revision) -> bool:
    return action.said.intent["t"] in ("countdown", "npc")


def lens_for(audience: Audience, head: Table | None = None) -> Lens:
    if audience not in ("gm", "players"):
        raise ValueError(f"audience is 'gm' or 'players', not {audience!r}")
    return Lens(audience == "gm", head.renamed if head else {})
