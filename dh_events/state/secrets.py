"""What at a table is kept from the players. Whatever a hidden thing does, makes or is named in is hidden with it."""

import re
from collections.abc import Callable

from attrs import evolve

from dh_events import events as e
from dh_events.english import singulars
from dh_events.events.ids import Id
from dh_events.state.creature import Creature
from dh_events.state.table import Table
from dh_events.state.tracks import MUTED, TOKEN, USED, VAULT

_WORD = re.compile(r"[^\W\d_]+")
_COPY = re.compile(r"([^\W\d_]+) ?#?(\d+)")
_SMALL_WORDS = frozenset({"the", "and", "of", "a", "an", "in", "on", "to", "s"})
# A player feels these whoever gave them. Any other condition may bear the name of a hidden foe's feature.
_FELT = ("vulnerable", "hidden", "restrained", "underwater")
IsHidden = Callable[[Id], bool]


def hidden_named_in(text: str, table: Table) -> tuple[Id, ...]:
    """The hidden things that a text names: those at this table, and those that left it unseen in this session.

    A word that also names somebody in view does not count.
    """
    recent = (id for id, one in table.hidden.items() if one.left_in in (None, table.session))
    hidden = {id: table.name_of(id) or table.hidden[id].name for id in recent} if text else {}
    if not hidden:
        return ()
    in_view = (table.name_of(id) or "" for id in (*table.creatures, *table.npcs) if id not in hidden)
    known = {word for name in in_view for word in _words(name)}
    said = {form for word in _words(text) for form in singulars(word)}
    capitals = {word.casefold() for word in _WORD.findall(text) if word[0].isupper()}
    copies = set(_COPY.findall(text.casefold()))

    def is_named(id: Id, name: str) -> bool:
        words = [word for word in _words(name) if word not in _SMALL_WORDS] or _words(name)
        telling = set(words) - known
        if copies.intersection(_COPY.findall(name.casefold())):
            return True
        # Some scripts put no spaces between words.
        if not words or (telling and not name.isascii() and words[0] in text.casefold()):
            return bool(words)
        if id in table.npcs:
            return bool(telling & said)
        is_named_whole = bool(telling) and said >= set(words)
        return is_named_whole or (
            id not in table.countdowns and bool(telling & capitals or words[-1] in telling & said)
        )

    return tuple(id for id, name in hidden.items() if is_named(id, name))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def is_secret_condition(condition: e.ConditionGained, is_hidden: IsHidden) -> bool:
    """Whether it was given in secret, or is one of its own kind that something hidden gave."""
    return condition.secret or (condition.name not in _FELT and bool(condition.source and is_hidden(condition.source)))


def secret_tracks(sheet: e.Sheet, is_hidden: IsHidden) -> set[str]:
    """The tracks whose names would give away a secret token or feature."""
    tokens = (one for one in sheet.tokens or () if one.secret or (one.origin and is_hidden(one.origin)))
    features = (one.name for one in sheet.features or () if one.secret)
    return {TOKEN + token.name for token in tokens} | {
        kind + name for name in features for kind in (USED, VAULT, MUTED)
    }


def tracks_of_secret_items(table: Table) -> set[str]:
    """The tracks whose names would give away an item that is carried in secret."""
    return {kind + item.name for item in table.items if item.secret for kind in (USED, MUTED)}


def as_players_know(creature: Creature, is_hidden: IsHidden) -> Creature:
    """A creature without its secret conditions, tokens and features."""
    sheet, tracks = creature.sheet, secret_tracks(creature.sheet, is_hidden)
    conditions = tuple(one for one in creature.conditions if not is_secret_condition(one, is_hidden))
    if not tracks and conditions == creature.conditions:
        return creature
    return evolve(
        creature,
        sheet=evolve(
            sheet,
            features=tuple(one for one in sheet.features or () if not one.secret) or None,
            tokens=tuple(one for one in sheet.tokens or () if TOKEN + one.name not in tracks) or None,
        ),
        conditions=conditions,
        held=tuple(die for die in creature.held if TOKEN + die[0] not in tracks),
        tracks={track: value for track, value in creature.tracks.items() if track not in tracks},
    )
