"""Actions as a live screen tells them: in words throughout, with no line as it was typed."""

from attrs import frozen

from dh_events import events as e
from dh_events.application.view import View
from dh_events.events.vocabulary import FollowUpKind
from dh_events.grammar.names import listed
from dh_events.history.records import RecordKind, Revision, Standing, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.state import Table
from dh_projections.audit.history import FollowUpView, Row, row_of
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.action_summary import tell
from dh_projections.narration.effects import effects
from dh_projections.narration.lead_event import leading
from dh_projections.narration.outcomes import Result, results_of
from dh_projections.narration.words import capital
from dh_projections.steps import Step, step_from, steps_between, subject_of

_FOLLOW_UPS: dict[str, str] = {
    FollowUpKind.DAMAGE: "Damage to {}",
    FollowUpKind.ARMOR: "{} marks armor",
    FollowUpKind.REACTION: "{} reacts",
    FollowUpKind.REDIRECT: "{} takes the hit",
    FollowUpKind.REDUCE: "{} softens the hit",
    FollowUpKind.FEATURE: "{} uses a feature",
    FollowUpKind.WITHER: "{} rolls for Wither",
}


@frozen
class Play:
    """An action's row, what came of it, the countdowns that it `fired`, and words for each of its follow-ups.

    `who` did it, if the audience may know, and `side` is hope, fear or crit for a PC's roll.
    """

    row: Row
    headline: str
    results: tuple[Result, ...]
    fired: tuple[str, ...]
    parts: tuple[tuple[FollowUpView, str], ...]
    who: str
    side: str


def latest_plays(timeline: Timeline, count: int, lens: Lens) -> list[Play]:
    """The last few actions that the audience may know of, latest first."""
    end = len(timeline.order)
    plays = (_play(timeline, step, lens) for step in steps_between(timeline, max(end - count, 0), end))
    return [play for play in plays if play.headline][::-1]


def play_holding(timeline: Timeline, number: int, lens: Lens) -> Play | None:
    """The action with this number, or the one that holds this follow-up."""
    action = timeline.action(number)
    return _play(timeline, step_from(_table_before(timeline, action), action), lens) if action else None


def play_of(view: View, row: Row) -> Play:
    """A row that a search has found, however old. Only one that does not stand has to be looked up, for its words."""
    headline = row.headline if row.status in (Standing.LIVE, Standing.KEPT) else line_in_words(view, row.number, "gm")
    return Play(row, headline, tuple(map(Result, row.changes)), fired=(), parts=(), who="", side="")


def line_in_words(view: View, number: int, audience: Audience) -> str:
    """What the line with this number was, however old."""
    return view.read_at(number, lambda timeline: record_in_words(timeline, timeline.record(number), lens_for(audience)))


def record_in_words(timeline: Timeline, record: StoredRecord, lens: Lens) -> str:
    """What a line was, for a button that would undo or redo it."""
    if record.kind not in (RecordKind.PLAY, RecordKind.FOLLOW_UP):
        return f"The correction to #{record.targets[0]}" if record.targets else "A correction"
    action = timeline.action(record.number)
    if action is None:
        return ""
    if action.number == record.number:
        return _headline(timeline, action, lens)
    return _follow_up(timeline, action, record.number, lens)


def _table_before(timeline: Timeline, action: Revision) -> Table:
    return timeline.table_before(timeline.index(action.place))


def _play(timeline: Timeline, step: Step, lens: Lens) -> Play:
    action = step.action
    row = row_of(timeline, step, session=step.after.session, lens=lens)
    phrases, lead = effects(step, lens), leading(action.events)
    results = tuple(results_of(phrases, step, lens))
    headline = _headline(timeline, action, lens) if lens.gm and not action.stands else row.headline
    if lead is None and results and len(row.changes) < len(phrases):
        # An action with no headline of its own is its first result.
        headline, results = capital(results[0].text), results[1:]
    who = subject_of(lead) if lead and not isinstance(lead, e.DamageTaken) else None
    fired = (lens.name(event.countdown, step.before, step.after) for event in lens.shown(step, e.CountdownFired))
    return Play(
        row=row,
        headline=headline,
        results=results,
        fired=tuple(fired),
        parts=tuple((part, _follow_up(timeline, action, part.number, lens)) for part in row.follow_ups),
        who=who if who and lens.sees(who, step.before, step.after) else "",
        side=(lead.side or "") if isinstance(lead, e.DualityRolled) else "",
    )


def _headline(timeline: Timeline, action: Revision, lens: Lens) -> str:
    """The words for an action as it last stood."""
    stood = next((one for one in reversed(timeline.versions(action.number)) if one.stands), None)
    told = tell(step_from(_table_before(timeline, action), stood), lens) if stood else None
    return told.headline if told else "A line that never took effect"


def _follow_up(timeline: Timeline, action: Revision, number: int, lens: Lens) -> str:
    events = (event for version in reversed(timeline.versions(action.number)) for event in version.events)
    joined = next((event for event in events if isinstance(event, e.FollowedUp) and event.number == number), None)
    if joined is None:
        return "A follow-up"
    part, table = action.part(number), _table_before(timeline, action)
    hit = part.said.intent.get("targets") if part and joined.kind == FollowUpKind.DAMAGE else None
    name = listed(dict.fromkeys(lens.name(id, table, timeline.head) for id in hit or [joined.who]))
    return _FOLLOW_UPS.get(joined.kind, f"{capital(joined.kind)} for {{}}").format(name)
