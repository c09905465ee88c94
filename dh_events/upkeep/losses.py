"""What a program calls when its log has lost lines."""

from pathlib import Path

from dh_events.application.campaign import Settled, StrPath
from dh_events.application.values import Record, record_of
from dh_events.store.backups import compared


def restore_lines(path: StrPath, *, preview: bool = False, keep: Settled = (), drop: Settled = ()) -> list[Record]:
    """Gets back what a log has lost from this computer's backup, and answers with the lines that come back.

    Raises `Refused` with `conflicts` for lines that no longer fit, or that both sides have.
    `keep` and `drop` settle them.
    """
    # Loaded here, so that importing the package does not wait for the merge.
    from dh_events.upkeep.restore import carry_out, plan_restore

    plan = plan_restore(Path(path), keep=_chosen(keep), drop=_chosen(drop))
    if plan is None:
        return []
    if not preview:
        carry_out(plan)
    return [record_of(record) for record in plan.added]


def accept_loss(path: StrPath) -> Path | None:
    """Lets play go on without the lost lines. Answers with the backup that keeps them, or None if none were lost."""
    return compared(Path(path)).accept()


def _chosen(given: Settled) -> list[int | str]:
    return ["all"] if given == "all" else list(given)
