"""Words for a campaign's numbers."""

from dh_projections.numbers.stats import PcStats, SessionStats


def against_odds(pc: PcStats) -> str:
    """How many rolls at known odds a PC won, beside what fair dice would give."""
    if not pc.with_odds:
        return ""
    return f"{pc.successes_with_odds} of {pc.with_odds} ({pc.expected_successes:.1f})"


def fear_summary(period: SessionStats) -> str:
    """Where a period's Fear came from and went, in a sentence."""
    return f"Fear: {period.fear_earned} earned, {period.fear_spent} spent, {period.fear_lost_at_cap} lost at the cap."
