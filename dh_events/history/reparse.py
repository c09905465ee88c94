"""Reads a stored line again, since what its words come to can depend on the table: who `party` is, for one."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from dh_events.errors import CampaignError
from dh_events.events.ids import Id
from dh_events.grammar.reader import Reader
from dh_events.grammar.words import Word, split
from dh_events.history.records import Revision
from dh_events.history.stored_lines import said_by
from dh_events.plain_data import TAG, Plain
from dh_events.rules.objections import Objection
from dh_events.rules.said import Said
from dh_events.state import Creature, Table
from dh_events.verbs.catalog import parse
from dh_events.verbs.corrections.grammar import Correction
from dh_events.verbs.verb import FollowUp

# The lines that clear away whatever is finished, and the field in which they say what that was.
_CLEARING = ("session", "session end", "scene", "scene end", "fight end")
_CLEARS = "clears"
_GROUP = re.compile(r"\b(?:party|every)\b", re.IGNORECASE)
_MAY_MEAN_NOBODY = re.compile(r"\b(?:every|but)\b", re.IGNORECASE)


class HostAction(NamedTuple):
    """The table that an action starts from, and the action as it is without its follow-ups."""

    table: Table
    action: Revision


class Reread(NamedTuple):
    """What a line now says. `survivors` are the foes that it cleared away as defeated, and who no longer are."""

    said: Said
    survivors: tuple[Creature, ...] = ()

    def clearing_survivors(self) -> Said:
        """The line, if they leave the table all the same."""
        return _clearing(self.said, (*_cleared_by(self.said.intent), *(foe.id for foe in self.survivors)))


def reread(action: Revision, old: Revision | None, *, old_table: Table, new_table: Table) -> Reread:
    """An action's own line, as it reads against the corrected table. `old` is the action before the correction.

    A name goes on meaning what it did, and so does a line that never read as this version would read it.
    """
    said = action.said
    now = _reading(said, new_table, left_out=_left_out(said, old_table) if old and old.said == said else {})
    if now is None:
        return Reread(said)
    stood = old is not None and old.stands
    if old and stood and said.intent[TAG] in _CLEARING and old.said.intent[TAG] in _CLEARING:
        was = _reading(old.said, old_table) or old.said.intent
        return _cleared_again(said, _cleared_by(old.said.intent), _cleared_by(was), _cleared_by(now), new_table)
    if now == said.intent:
        return Reread(said)
    if old and stood and old.said.intent == said.intent and _reading(said, old_table) not in (None, said.intent):
        return Reread(said)
    return Reread(said._replace(intent=now))


def _cleared_again(
    said: Said, stored: tuple[Id, ...], was: tuple[Id, ...], now: tuple[Id, ...], table: Table
) -> Reread:
    """`was` and `now` are what is finished, in each table. Where `stored` differs from `was`, the GM chose so."""
    clears = [id for id in now if id in stored or id not in was]
    clears += [id for id in stored if id not in was and id not in now]
    survivors = tuple(table.creatures[id] for id in stored if id in was and id not in now and id in table.creatures)
    return Reread(_clearing(said, stored if set(clears) == set(stored) else tuple(clears)), survivors)


def _cleared_by(intent: Mapping[str, object]) -> tuple[Id, ...]:
    clears = intent.get(_CLEARS, ())
    assert isinstance(clears, tuple)
    return clears


def _clearing(said: Said, clears: tuple[Id, ...]) -> Said:
    intent = {field: value for field, value in said.intent.items() if field != _CLEARS}
    return said._replace(intent=intent | {_CLEARS: clears} if clears else intent)


def means_nobody(said: Said, table: Table) -> list[Objection]:
    """The objection to a line that cannot be read at this table, since its group has nobody left in it."""
    if not has_a_group(said) or (table.party and not _MAY_MEAN_NOBODY.search(said.line)):
        return []
    reader = Reader(split(said.line), table)
    try:
        parse(reader)
    except CampaignError:
        if reader.has_an_empty_group:
            return [Objection("nobody", "", "None of those whom it means is in play.", forceable=False)]
    return []


def has_a_group(said: Said) -> bool:
    """Whether a line may hold a word such as `party`."""
    return bool(_GROUP.search(said.line)) and said.intent[TAG] != "import"


def reread_follow_up(said: Said, *, was: HostAction, now: HostAction) -> Said:
    """A follow-up, as it reads against its corrected action. One that was typed at another table stays as it is."""
    intent = _reading(said, *now)
    return said._replace(intent=intent) if intent and _reading(said, *was) == said.intent else said


def _left_out(said: Said, table: Table) -> dict[Word, Id]:
    """Whom a line leaves out of a group. Its intent does not say, and their names may be others' at another table."""
    if not has_a_group(said) or "but" not in said.line.casefold():
        return {}
    reader = Reader(split(said.line), table)
    with suppress(CampaignError):
        parse(reader)
    return reader.left_out


def _reading(
    said: Said, table: Table, host: Revision | None = None, *, left_out: Mapping[Word, Id] = {}
) -> Plain | None:
    """The intent that the line has at this table, if it is still a line of its kind about those whom it named."""
    if said.intent[TAG] == "import":
        return None
    try:
        reader = Reader(split(said.line), table)
        reader.left_out = dict(left_out)
        if host:
            reader.host, reader.earlier = host.number, lambda: [host]
        intent = parse(reader)
    except CampaignError:
        return None
    if isinstance(intent, Correction) or isinstance(intent, FollowUp) != bool(host) or not names_the_same(reader, said):
        return None
    return dict(said_by(reader.line, intent).intent)


def names_the_same(reader: Reader, said: Said) -> bool:
    """Whether all that a reader has found named in a line is what the line was stored as naming."""
    return not reader.naming or set(reader.naming.values()) <= set(values_in(said.intent))


def values_in(plain: object) -> Iterator[object]:
    """Every single value in a stored intent, however deep."""
    if isinstance(plain, Mapping):
        plain = tuple(plain.values())
    if isinstance(plain, tuple):
        for item in plain:
            yield from values_in(item)
    else:
        yield plain
