"""PyPI's `eventsourcing` on SQLite, storing the same events and folding them with the same `evolve`.

As we do, each turns garbage collection off while it replays, and passes over the events that change nothing.
"""

import gc
from contextlib import contextmanager
from typing import Any
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import Mapper, StoredEvent

from dh_events.events.base import EVENTS
from dh_events.plain_data import TAG, unstructure
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table, evolve
from dh_events.state.evolve import APPLY, TOLD
from dh_events.store import codec

_TOLD_TAGS = {tag for tag, kind in EVENTS.items() if kind in TOLD}


@contextmanager
def _not_collecting():
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _environment(path):
    return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}


def _as_stored(value):
    return tuple(map(_as_stored, value)) if type(value) is list else value


class Played(Aggregate):
    def __init__(self):
        self.table = Table(dict(DEFAULTS))

    class Happened(Aggregate.Event):
        fact: dict

        def apply(self, aggregate):
            if self.fact[TAG] in _TOLD_TAGS:
                return
            plain = {key: _as_stored(value) for key, value in self.fact.items()}
            evolve(aggregate.table, codec.event_from_plain(plain))


class Default:
    """As its tutorial sets it up: an aggregate, JSON, and class paths as topics."""

    def __init__(self, path):
        self.application = Application(env=_environment(path))
        self.played = Played()
        self.application.save(self.played)

    def stage(self, events):
        for event in events:
            self.played.trigger_event(Played.Happened, fact=codec.event_to_plain(event))

    def save(self):
        self.application.save(self.played)

    def replay(self):
        with _not_collecting():
            return self.application.repository.get(self.played.id).table


class Fact(msgspec.Struct, frozen=True):
    originator_id: UUID
    originator_version: int
    event: Any


class FactMapper(Mapper):
    tags = {kind: tag for tag, kind in EVENTS.items()}  # noqa: RUF012
    decoders = {tag: msgspec.msgpack.Decoder(kind).decode for tag, kind in EVENTS.items()}  # noqa: RUF012

    def to_stored_event(self, fact):
        state = msgspec.msgpack.encode(unstructure(fact.event))
        return StoredEvent(fact.originator_id, fact.originator_version, self.tags[type(fact.event)], state)

    def to_domain_event(self, stored):
        if stored.topic in _TOLD_TAGS:
            return None
        return Fact(stored.originator_id, stored.originator_version, self.decoders[stored.topic](stored.state))


class Tuned:
    """msgspec straight into the event classes, short topics, and its own projector."""

    id = UUID(int=1)

    def __init__(self, path):
        self.application = Application(env=_environment(path) | {"MAPPER_TOPIC": f"{__name__}:FactMapper"})
        self.version, self.staged = 0, []

    def stage(self, events):
        self.staged += [Fact(self.id, self.version + n, event) for n, event in enumerate(events, 1)]
        self.version += len(events)

    def save(self):
        self.application.events.put(self.staged)
        self.staged = []

    def replay(self):
        def project(_, facts):
            table = Table(dict(DEFAULTS))
            for fact in facts:
                if fact:
                    APPLY[type(fact.event)](table, fact.event)
            return table

        with _not_collecting():
            return self.application.repository.get(self.id, projector_func=project)
