"""Words for several creatures at once: `party`, `every foe`, `every bandit but bandit2`.

A line keeps the words, so that a correction can change whom they stand for.
"""

import re
from collections.abc import Iterable

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.grammar.words import plain
from dh_events.state import Creature


def standing(creatures: Iterable[Creature]) -> tuple[Id, ...]:
    """Those who are still at the table. The hidden count only where there are no others."""
    in_play = [creature for creature in creatures if not creature.gone and not creature.away]
    return tuple(creature.id for creature in [one for one in in_play if not one.secret] or in_play)


def party(reader: Reader) -> list[Id]:
    """Whom `party` stands for, once that word has been taken."""
    return _without_exceptions(reader, [pc.id for pc in reader.table.party])


def every(reader: Reader) -> list[Id]:
    """The foes that the word after `every` stands for."""
    foes = list(reader.table.of_kind(Kind.FOE))
    if not reader.accept("foe"):
        stem = reader.take() if reader.word else reader.missing("`foe`, or a name that several foes share")
        in_a_name = re.compile(rf"\b{re.escape(plain(stem.text))}(?![^\W\d])")
        foes = [foe for foe in foes if in_a_name.search(plain(foe.name))]
    members = standing(foes)
    if not members:
        reader.has_an_empty_group = True
        reader.fail("unknown_name", "No such foe is left standing.", "`state` lists the foes.")
    return _without_exceptions(reader, members)


def _without_exceptions(reader: Reader, members: Iterable[Id]) -> list[Id]:
    choices = reader.choices((*CREATURES, Kind.ENVIRONMENT, Kind.COUNTDOWN))
    left_out = set()
    # Where `but` could be the start of a name, it is that name.
    while reader.key == "but" and not names.matching("but", choices):
        reader.take()
        word = reader.word or reader.missing("a name")
        if word in reader.left_out:
            reader.take()
        else:
            reader.left_out[word] = reader.one_of(choices, "creature")
        left_out.add(reader.left_out[word])
    chosen = [id for id in members if id not in left_out]
    reader.has_an_empty_group |= not chosen
    if left_out and not chosen:
        reader.fail("missing_word", "That leaves nobody.", "Check the names after `but`.")
    reader.grouped += chosen
    return chosen
