"""Values to plain data and back."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgpack
from cattrs import ForbiddenExtraKeysError

from dh_events import events as e
from dh_events import limits
from dh_events.errors import newer
from dh_events.events.base import EVENTS, tag_of
from dh_events.history.records import Attached, Place, RecordKind, Revision, Standing, StoredRecord
from dh_events.plain_data import Plain, structure, unstructure
from dh_events.rules.said import Said

_SAID = Said._field_defaults
_ENTRY = StoredRecord._field_defaults

# What decoding raises on data that passed its checksum, yet is not what this version writes.
UNREADABLE = (
    ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError, ForbiddenExtraKeysError,
    msgpack.UnpackException,
)  # fmt: skip


def pack(plain: object) -> bytes:
    return msgpack.packb(plain) or b""


def unpack(payload: bytes) -> Any:
    return msgpack.unpackb(payload, use_list=False)


def unpack_commit(payload: bytes) -> Iterable[Plain]:
    # A whole script is one commit. Unpacked at once, it would take ten times its size in memory.
    return msgpack.unpackb(payload, use_list=False) if len(payload) < 65_536 else _one_by_one(payload)


def _one_by_one(payload: bytes) -> Iterator[Plain]:
    unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=max(limits.COMMIT_BYTES, len(payload)))
    unpacker.feed(payload)
    for _ in range(unpacker.read_array_header()):
        yield unpacker.unpack()


def commit_length(payload: bytes) -> int:
    """How many records a commit holds, from its array header alone."""
    return int.from_bytes(payload[1 : 3 if payload[0] == 0xDC else 5]) if payload[0] >= 0xDC else payload[0] & 15


def pack_commit(records: list[bytes]) -> bytes:
    return msgpack.Packer().pack_array_header(len(records)) + b"".join(records)


def event_to_plain(event: e.Event) -> Plain:
    return {"t": tag_of(type(event)), **unstructure(event)}


def builder(kind: type[e.Event]) -> Callable[..., e.Event]:
    """Makes an event from its fields. They go straight to the class, for speed: `check` verifies their types."""
    return (lambda **plain: structure(plain, kind)) if hasattr(kind, "sheet") else kind


_BUILDERS = {tag: builder(kind) for tag, kind in EVENTS.items()}


def event_from_plain(plain: Plain) -> e.Event:
    """Takes `plain` apart."""
    tag = plain.pop("t")
    if tag not in _BUILDERS:
        raise newer(f"an event tagged `{tag}`")
    return _BUILDERS[tag](**plain)


def _stated(value: Said | StoredRecord, defaults: Mapping[str, object]) -> Plain:
    return {name: field for name, default in defaults.items() if (field := getattr(value, name)) != default}


def _said_to_plain(said: Said) -> Plain:
    return {"line": said.line, "intent": said.intent, **_stated(said, _SAID)}


def _said_from_plain(plain: Plain) -> Said:
    get = plain.get
    return Said(
        plain["line"], plain["intent"], get("story", ""), get("secret", False), get("force", False),
        get("on"), get("on_success", False), get("thrown") or {},
    )  # fmt: skip


def _revision_to_plain(revision: Revision) -> Plain:
    plain = _said_to_plain(revision.said) | {"events": [event_to_plain(event) for event in revision.events]}
    follow_ups = [
        {"n": number, **_said_to_plain(said), **({"struck": True} if struck else {})}
        for number, said, struck in revision.follow_ups
    ]
    extras = {"status": revision.status != "live" and revision.status, "kept": revision.kept, "follow_ups": follow_ups}
    return plain | {name: value for name, value in extras.items() if value}


def _revision_from_plain(plain: Plain, place: Place) -> Revision:
    get = plain.get
    if get("status", "live") not in ("live", "kept", "dropped", "struck"):
        raise newer(f"an action with the status `{plain['status']}`")
    events = tuple([event_from_plain(event) for event in plain["events"]])
    follow_ups = [Attached(one["n"], _said_from_plain(one), one.get("struck", False)) for one in get("follow_ups", ())]
    return Revision(
        place, _said_from_plain(plain), events, Standing(get("status", "live")), get("kept", ()), tuple(follow_ups)
    )


def record_to_plain(record: StoredRecord) -> Plain:
    plain = {"n": record.number, "at": record.utc_ms, "tz": record.offset_minutes, **_stated(record, _ENTRY)}
    if record.kind == "play":
        return plain | _revision_to_plain(record.revisions[0])
    revisions = [{"place": revision.place, **_revision_to_plain(revision)} for revision in record.revisions]
    return plain | {"line": record.line, "revisions": revisions}


def known_kind(record: Plain) -> None:
    if record["kind"] not in ("follow-up", "correction", "undo", "redo"):
        raise newer(f"a record of the kind `{record['kind']}`")
    if record.get("verb", "") not in ("", "undo", "redo", "amend", "insert", "retell"):
        raise newer(f"a correction by `{record['verb']}`")


def record_from_plain(plain: Plain) -> StoredRecord:
    get, number = plain.get, plain["n"]
    kind = get("kind", "play")
    if kind == "play":
        revisions = [_revision_from_plain(plain, (number,))]
    else:
        known_kind(plain)
        revisions = [_revision_from_plain(one, one["place"]) for one in plain["revisions"]]
    return StoredRecord(
        number, plain["at"], plain["tz"], plain["line"], tuple(revisions), RecordKind(kind), get("verb", ""), get("targets", ()),
        get("reason", ""), get("seat", "gm"), get("key"), get("keep", ()), get("drop", ()),
    )  # fmt: skip
