"""Words for what one player asks of another, and for how that ended."""

from collections.abc import Collection

from dh_events import Receipt
from dh_events import events as e
from dh_events.application.desk import Ask, Ending
from dh_events.application.values import comparisons_of
from dh_events.events.ids import Id
from dh_events.grammar.names import listed
from dh_events.history.records import GM
from dh_events.state import Table
from dh_projections.lens import lens_for
from dh_projections.narration.words import joined, track_label


def request_in_words(trial: Receipt, asked: Collection[str]) -> str:
    """What a line would take of those asked. It never says how a roll would go, which may hang on a foe's numbers."""
    table = comparisons_of(trial)[0].before
    parts = []
    for event in trial.events:
        match event:
            case e.DualityRolled(partner=partner) if partner in asked:
                parts.append("join a Tag Team Roll")
            case e.DowntimeTaken(who, move) if who in asked:
                parts.append("prepare together, as a downtime move" if move == "prepare" else "take a downtime move")
            case e.TrackChanged(who, track, amount, cause) if (
                who in asked and track_label(track) and cause != "prepare"
            ):
                parts.append(f"{table.name_of(Id(who))} {track_label(track)} {amount:+} ({cause})")
    return joined(", ", "; ".join(dict.fromkeys(parts)) or "take part", _occasion(trial, table))


def _occasion(trial: Receipt, table: Table) -> str:
    roll = next((event for event in trial.events if isinstance(event, e.DualityRolled)), None)
    if roll is None:
        return ""
    lens = lens_for("players")
    targets = [lens.name(event.target, table) for event in trial.events if isinstance(event, e.Attacked)]
    deed = f"attack on {listed(targets)}" if targets else joined(" ", (roll.trait or "").title(), "roll")
    return f"for {lens.name(roll.who, table)}'s {deed}"


def standing_in_words(ask: Ask, table: Table) -> str:
    """What its sender is told of a request."""

    def named(seats: Collection[str]) -> str:
        return listed("The GM" if seat == GM else lens_for("players").name(Id(seat), table) for seat in seats)

    match ask.ending:
        case Ending.RECORDED:
            return f"{named(ask.needs)} agreed, and it is recorded"
        case Ending.REFUSED:
            return f"{named([ask.reason])} said no, so nothing is recorded"
        case Ending.FAILED:
            return f"{named(ask.needs)} agreed, but it no longer fits. {ask.reason}"
        case Ending.LAPSED:
            return f"{named(ask.awaited)} did not answer, so nothing is recorded"
    return f"Waiting for {named(ask.awaited)}"
