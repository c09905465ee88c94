"""Receipts and refusals, as rows of Markdown."""

from collections.abc import Iterator

from attrs import evolve

from dh_cli.discord_bot.messages import code, safe, with_code
from dh_cli.discord_bot.withdrawn import withdrawn_by
from dh_events import CampaignError, Receipt
from dh_events import events as e
from dh_events.application.values import Outcome, comparisons_of
from dh_events.errors import SAY_IT_AGAIN
from dh_events.history.records import RecordKind
from dh_projections.lens import lens_for
from dh_projections.narration.action_summary import tell
from dh_projections.narration.narrate import Narration, is_untold
from dh_projections.receipts import narrate
from dh_projections.steps import step_from

_MOST_LISTED = 8
_WHO_SEES = {
    "everyone": "-# Everyone can see these words.",
    "some": "-# Some of these words are secret. The players see only those in the public receipt.",
    "gm": "-# Secret: only the GM can see these words.",
}


def receipt(told: Narration) -> Iterator[str]:
    """What a line changed, what is now open, and what no longer fits."""
    if told.outcome == Outcome.ANSWERED:
        yield from (with_code(told.headline), *(f"- {_arrows(detail)}" for detail in told.changes))
        return
    label = f"#{told.number}" if told.first == told.number else f"#{told.first}-{told.number}"
    story = f" — *{safe(told.story)}*" if told.story else ""
    yield f"**{'Preview:' if told.preview else label}** {_arrows(told.headline)}{story}"
    for revised in told.revised[:_MOST_LISTED]:
        was = f"~~{_arrows(revised.was)}~~ " if revised.was else ""
        which = "" if revised.aimed and revised.was else f"{_arrows(revised.headline)}: "
        yield f"- **#{revised.number}** {which}{was}{_arrows(revised.now)}"
    if len(told.revised) > _MOST_LISTED:
        yield f"- and {len(told.revised) - _MOST_LISTED} more"
    changes = _arrows(" · ".join(told.changes))
    if told.kind == RecordKind.CORRECTION:
        yield from [f"Table now: {changes or 'unchanged'}"] if changes or told.revised else []
    elif changes:
        yield changes
    for reading in told.read_as:
        yield f"-# read as {code(reading.line)}"
    for one in told.waiting[:_MOST_LISTED]:
        yield f"> {safe(one.words)}" + (f": {code(one.line)}" if one.line else "")
    if told.question:
        yield f"{with_code(told.question)} Choose now, or leave it for `sort`."
    yield from (f"-# {with_code(note)}" for note in told.notes[:_MOST_LISTED])
    for conflict in told.conflicts[:_MOST_LISTED]:
        yield f"**#{conflict.number} no longer fits:** {code(conflict.line[:200])} {safe(' '.join(conflict.reasons))}"


def as_told_to_all(recorded: Receipt) -> Narration:
    """What all the players may know of a line. What is unsorted in it is for its sender and the GM."""
    return narrate(evolve(recorded, unsorted=None), "players")


def in_public(recorded: Receipt) -> list[str]:
    """A receipt as the channel may have it, which may be not at all."""
    shown, corrected = as_told_to_all(recorded), list(_as_corrected(recorded))
    # Telling what has changed must not repeat a name that has just been taken away.
    for withdrawn in map(withdrawn_by, comparisons_of(recorded)):
        corrected = [row for row in corrected if not withdrawn.is_named_in(row, recorded.number)]
        changes = tuple(one for one in shown.changes if not withdrawn.is_named_in(one, recorded.number))
        shown = evolve(shown, changes=changes)
    if is_untold(shown) or (shown.kind == RecordKind.CORRECTION and not (corrected or shown.changes)):
        return []
    headline, *rest = receipt(shown)
    return [headline, *corrected, *rest, *_faces(recorded)]


def who_sees(recorded: Receipt) -> list[str]:
    """A row that says who can see the words which a line gave, or whose secrecy it changed."""
    if recorded.unsorted or not recorded.records:
        return []
    seen_by = "gm" if is_untold(narrate(recorded, "players")) else narrate(recorded).seen_by
    return [_WHO_SEES[seen_by]] if seen_by else []


def hides_words(recorded: Receipt) -> bool:
    """Whether a line was meant to be secret, or has words that the players are not told."""
    return narrate(recorded).seen_by in ("gm", "some")


def lines_told_of(recorded: Receipt) -> set[int]:
    """The numbers of the lines whose words a public receipt may hold."""
    numbers = {record.number for record in recorded.records}
    if recorded.record.kind == RecordKind.CORRECTION:
        numbers |= {one.new.number for part in comparisons_of(recorded) for one in part.differences[:_MOST_LISTED]}
    return numbers


def _as_corrected(recorded: Receipt) -> Iterator[str]:
    """How each action that a correction changed now reads to the players, whose channel still shows the old words."""
    lens = lens_for("players")
    differences = [one for part in comparisons_of(recorded) for one in part.differences]
    withdrawn = {number for part in comparisons_of(recorded) for number in withdrawn_by(part).lines}
    for old, new, old_table, new_table in (
        differences[:_MOST_LISTED] if recorded.record.kind == RecordKind.CORRECTION else ()
    ):
        was = tell(step_from(old_table, old), lens).headline if old and old.stands else ""
        now = tell(step_from(new_table, new), lens).headline if new.stands else ""
        if was == now:
            continue
        if old and new.number in withdrawn and (new.stands or (old.said.story and old.said.story in was)):
            was = ""
        if was or now:
            yield f"- **#{new.number}** " + " ".join(filter(None, [was and f"~~{_arrows(was)}~~", _arrows(now)]))


def _faces(recorded: Receipt) -> Iterator[str]:
    """Both Duality Dice of each roll that the engine threw."""
    for event in recorded.events if recorded.record.kind == RecordKind.PLAY else ():
        if isinstance(event, e.DualityRolled) and event.thrown and len(event.faces) == 2:
            yield f"🟡 Hope die **{event.faces[0]}** · 🟣 Fear die **{event.faces[1]}**"


def refusal(error: CampaignError, *, has_buttons: bool = False) -> Iterator[str]:
    """Why nothing was recorded, and what to do next."""
    yield with_code(error.message)
    if error.hint and not (has_buttons and error.hint == SAY_IT_AGAIN):
        yield with_code(error.hint)


def _arrows(text: str) -> str:
    return safe(text.replace(" -> ", " → "))
