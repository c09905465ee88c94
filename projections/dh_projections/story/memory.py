"""What the campaign remembers: people, places, clues, threads, loot and quotes, each with its sessions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from attrs import Factory, define, evolve, frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.application.view import View
from dh_events.grammar.spelling import typed
from dh_events.grammar.words import plain
from dh_projections.by_session import by_session
from dh_projections.lens import Audience
from dh_projections.story.names_in_story import may_be_one, names_in
from dh_projections.story.recollection import Listing, MemoryNote, Recollection, recollection_of

__all__ = ["KINDS", "Alike", "Memory", "MemoryNote", "Remembered", "memory", "remembered"]

KINDS = ("people", "places", "clues", "threads", "loot", "quotes", "notes")
_NAMED = ("people", "places")
_WORD = re.compile(r"\w+")


@frozen
class Remembered:
    """A person, a place, a clue, a thread, loot, a quote or a note. `sessions` are those that noted or named it.

    `name` is its name or its words. `status` is open or resolved for a thread, and otherwise who found or said it.
    `mentions` are the other lines that name it, `threads` the open ones that do, and `also` its other names.
    """

    name: str
    number: int
    sessions: tuple[int, ...]
    notes: tuple[MemoryNote, ...] = ()
    status: str = ""
    secret: bool = False
    mentions: tuple[MemoryNote, ...] = ()
    threads: tuple[MemoryNote, ...] = ()
    also: tuple[str, ...] = ()


@frozen
class Alike:
    """Two names that may be one person's or one place's, and the line that would join them."""

    name: str
    into: str
    line: str


@frozen
class Memory:
    """Everything remembered, in the order that it came. `notes` is the rest of the story text, in a search."""

    campaign: str
    people: tuple[Remembered, ...]
    places: tuple[Remembered, ...]
    clues: tuple[Remembered, ...]
    threads: tuple[Remembered, ...]
    loot: tuple[Remembered, ...]
    quotes: tuple[Remembered, ...]
    notes: tuple[Remembered, ...]
    alike: tuple[Alike, ...] = ()

    def lists(self) -> dict[str, tuple[Remembered, ...]]:
        """Each list that has something in it, by its kind."""
        return {kind: getattr(self, kind) for kind in KINDS if getattr(self, kind)}


def memory(campaign: Campaign, text: str = "", *, kind: str | None = None, audience: Audience = "gm") -> Memory:
    """The campaign's lists, or those of one `kind`. With `text`, only what holds every word of it."""
    if kind not in (None, *KINDS):
        raise ValueError(f"kind is one of {KINDS}, not {kind!r}")
    lists = remembered(view_of(campaign), audience)
    words = plain(text).split()

    def matching(name: str) -> tuple[Remembered, ...]:
        if name != (kind or name) or (name == "notes" and not (words or kind)):
            return ()
        return tuple(one for one in lists[name] if all(word in _searched(one) for word in words))

    found = {name: matching(name) for name in KINDS}
    shown = {one.name for name in _NAMED for one in found[name]}
    alike = (one for one in _alike(lists) if audience == "gm" and shown & {one.name, one.into})
    return Memory(campaign.name, **found, alike=tuple(alike))


def _searched(one: Remembered) -> str:
    return plain(" ".join([one.name, *one.also, one.status, *(note.text for note in one.notes)]))


def remembered(view: View, audience: Audience) -> dict[str, list[Remembered]]:
    """Every list, by its kind."""
    keeper = _Keeper(is_the_gms=audience == "gm")
    for session in by_session(view, "memory", audience, recollection_of, Recollection):
        keeper.take(session.value)
    return keeper.finish()


@define
class _Keeper:
    is_the_gms: bool
    lists: dict[str, dict[object, Remembered]] = Factory(lambda: {kind: {} for kind in KINDS})
    told: list[MemoryNote] = Factory(list)
    not_people: set[str] = Factory(set)
    joins: list[tuple[str, str]] = Factory(list)

    def take(self, session: Recollection) -> None:
        self.told += session.told
        self.not_people.update(session.not_people)
        self.joins += session.joins
        for listing in session.listings:
            self._add(listing)
        unlisted = set(session.unlisted)
        for note in (note for note in session.told if note.number in unlisted):
            self.lists["notes"][note.number] = Remembered(note.text, note.number, (note.session,), secret=note.secret)

    def _add(self, listing: Listing) -> None:
        things, note = self.lists[listing.kind], listing.note
        if listing.status == "resolved" and listing.kind == "threads" and listing.key not in things:
            return
        old = things.get(listing.key, Remembered(listing.name, note.number, (), secret=note.secret))
        things[listing.key] = Remembered(
            name=listing.name or old.name,
            number=old.number,
            sessions=tuple(sorted({*old.sessions, note.session})),
            notes=old.notes + ((note,) if note.text else ()),
            status=listing.status,
            secret=old.secret and (note.secret or listing.kind == "threads"),
        )

    def finish(self) -> dict[str, list[Remembered]]:
        """Gives pages to those whom only the story names, joins names, and finds each one's mentions."""
        listed = {plain(one.name) for kind in _NAMED for one in self.lists[kind].values()}
        taken = {*listed, *(name.removeprefix("the ") for name in listed), *self.not_people}
        for name, is_a_place in names_in([note.text for note in self.told], taken):
            self.lists["places" if is_a_place else "people"][name] = Remembered(name, 0, ())
        by_word: defaultdict[str, list[MemoryNote]] = defaultdict(list)
        for note in self.told:
            for word in set(_WORD.findall(plain(note.text))):
                by_word[word].append(note)
        lists = {kind: list(things.values()) for kind, things in self.lists.items()}
        self._join(lists)
        questions = {one.number for one in lists["threads"] if one.status == "open"}
        for kind in (*_NAMED, "loot"):
            found = (_with_mentions(one, by_word, questions) for one in lists[kind])
            lists[kind] = sorted(found, key=lambda one: one.number) if kind in _NAMED else list(found)
        return lists

    def _join(self, lists: dict[str, list[Remembered]]) -> None:
        def take(name: str) -> tuple[str, Remembered] | None:
            pages = ((kind, one) for kind in _NAMED for one in lists[kind])
            found = next((page for page in pages if plain(name) in map(plain, (page[1].name, *page[1].also))), None)
            if found:
                lists[found[0]].remove(found[1])
            return found

        pages_now = (one.name for kind in _NAMED for one in lists[kind])
        known = plain("\n".join([*pages_now, *(note.text for note in self.told)])) if self.joins else ""
        for name, into in self.joins:
            # A name that the players have not heard is a secret, however it was joined.
            if not self.is_the_gms and not all(
                re.search(rf"\b{re.escape(plain(one))}\b", known) for one in (name, into)
            ):
                continue
            pages = [page for page in (take(into), take(name)) if page]
            parts = [one for _, one in pages]
            names = {plain(one): one for one in (name, *(other for part in parts for other in (part.name, *part.also)))}
            joined = Remembered(
                name=names.pop(plain(into), into),
                number=min((part.number for part in parts if part.number), default=0),
                sessions=tuple(sorted({session for part in parts for session in part.sessions})),
                notes=tuple(sorted((note for part in parts for note in part.notes), key=lambda note: note.number)),
                secret=bool(parts) and all(part.secret for part in parts),
                also=tuple(names.values()),
            )
            lists[pages[0][0] if pages else "people"].append(joined)


def _with_mentions(one: Remembered, by_word: Mapping[str, list[MemoryNote]], questions: set[int]) -> Remembered:
    mentions: dict[int, MemoryNote] = {}
    for name in (one.name, *one.also):
        bare = re.sub(r"^(?:an?|the) ", "", plain(name).partition(",")[0])
        named = re.compile(rf"(?<!\w){re.escape(bare)}(?!\w)")
        candidates = min((by_word.get(word, []) for word in _WORD.findall(bare)), key=len, default=[])
        mentions |= {note.number: note for note in candidates if named.search(plain(note.text))}
    own = {one.number, *(note.number for note in one.notes)}
    found = sorted((note for note in mentions.values() if note.number not in own), key=lambda note: note.number)
    return evolve(
        one,
        number=one.number or min(mentions, default=0),
        sessions=tuple(sorted({*one.sessions, *(note.session for note in found)})),
        secret=one.secret if one.number else bool(found) and all(note.secret for note in found),
        mentions=tuple(note for note in found if note.number not in questions),
        threads=tuple(note for note in found if note.number in questions),
    )


def _alike(lists: Mapping[str, list[Remembered]]) -> Iterator[Alike]:
    for kind in _NAMED:
        by_word: defaultdict[str, list[Remembered]] = defaultdict(list)
        for one in lists[kind]:
            for word in set(plain(one.name).split()):
                by_word[word].append(one)
        for one in lists[kind]:
            for other in by_word[plain(one.name).split()[0]] if one.name.strip() else ():
                if may_be_one(one.name, other.name):
                    secrecy = " secret" if one.secret or other.secret else ""
                    yield Alike(one.name, other.name, f"join {typed(one.name)} {typed(other.name)}{secrecy}")
