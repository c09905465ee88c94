"""Lists the lines that a merge or a restore adds or takes out."""

from collections.abc import Iterator, Mapping, Sequence

from dh_events.history.records import Standing, StoredRecord

_LONGEST_LINE = 100


def record_rows(records: Sequence[StoredRecord], statuses: Mapping[int, Standing], *, most: int) -> Iterator[str]:
    """A row for each of the first few records, with its status if it has one, and a count of the rest."""
    for record in records[:most]:
        status = f" ({statuses[record.number]})" if record.number in statuses else ""
        yield f"#{record.number} {record.line[:_LONGEST_LINE]}{status}"
    if len(records) > most:
        yield f"and {len(records) - most:,} more"
