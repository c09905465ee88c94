"""What the campaign remembers: people, places, clues, threads, loot and quotes, each with its sessions."""

import re
from collections.abc import Iterator

from attrs import Factory, define, evolve, frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, NoteKind
from dh_events.grammar.words import plain
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.sessions import chosen
from dh_projections.steps import Step
from dh_projections.story.cast import Cast
from dh_projections.story.played import played
from dh_projections.story.recap import cast_of
from dh_projections.story.story_sentence import retold

KINDS = ("people", "places", "clues", "threads", "loot", "quotes", "notes")


@frozen
class MemoryNote:
    """Some words, from the action with this number."""

    session: int
    number: int
    text: str
    secret: bool = False


@frozen
class Remembered:
    """A person, a place, a clue, a thread, loot, a quote or a note. `sessions` are those that noted or named it.

    `name` is its name or its words. `status` is open or resolved for a thread, and otherwise who found or said it.
    """

    name: str
    number: int
    sessions: tuple[int, ...]
    notes: tuple[MemoryNote, ...] = ()
    status: str = ""
    secret: bool = False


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

    def lists(self) -> dict[str, tuple[Remembered, ...]]:
        """Each list that has something in it, by its kind."""
        return {kind: getattr(self, kind) for kind in KINDS if getattr(self, kind)}


def memory(campaign: Campaign, text: str = "", *, kind: str | None = None, audience: Audience = "gm") -> Memory:
    """The campaign's lists, or those of one `kind`. With `text`, only what holds every word of it."""
    if kind not in (None, *KINDS):
        raise ValueError(f"kind is one of {KINDS}, not {kind!r}")
    lists = view_of(campaign).read(lambda timeline: remembered(timeline, lens_for(audience, timeline.head)))
    words = plain(text).split()

    def matching(name: str) -> tuple[Remembered, ...]:
        if name != (kind or name) or (name == "notes" and not (words or kind)):
            return ()
        return tuple(one for one in lists[name] if all(word in _searched(one) for word in words))

    return Memory(campaign.name, *map(matching, KINDS))


def _searched(one: Remembered) -> str:
    return plain(" ".join([one.name, one.status, *(note.text for note in one.notes)]))


def remembered(timeline: Timeline, lens: Lens) -> dict[str, list[Remembered]]:
    """Every list, by its kind."""
    keeper = _Keeper(lens)
    for span in chosen(timeline, "all"):
        steps = played(timeline, span).steps
        cast = cast_of(timeline, steps, lens)
        for step in steps:
            keeper.take(step, span.number, cast)
    return {kind: list(keeper.finished(kind)) for kind in KINDS}


@define
class _Keeper:
    lens: Lens
    lists: dict[str, dict[object, Remembered]] = Factory(lambda: {kind: {} for kind in KINDS})
    # For each session, all of its story text, in which names are looked for.
    texts: dict[int, list[str]] = Factory(dict)

    def take(self, step: Step, session: int, cast: Cast) -> None:
        lens, is_secret = self.lens, step.action.said.secret
        story = lens.story(step)
        note = MemoryNote(session, step.number, story, is_secret)
        self.texts.setdefault(session, []).append(story)
        is_listed = False
        for event in step.action.events:
            if lens.shows(event, step.before, step.after) and not (
                lens.hides_words(step) and not _is_an_open_meeting(event)
            ):
                is_listed |= self._take_event(event, step, note)
        if story and not is_listed:
            told = "; ".join(filter(None, (retold(step, part, cast) for part in lens.told_parts(step))))
            if told:
                self._add("notes", step.number, told, evolve(note, text=""))

    def _take_event(self, event: e.Event, step: Step, note: MemoryNote) -> bool:
        def names(ids: tuple[Id, ...]) -> str:
            return ", ".join(self.lens.name(id, step.before) for id in ids)

        bare = evolve(note, text="")
        match event:
            case e.NpcMet(who):
                self._add("people", who, self.lens.name(who, step.after), note)
            case e.Noted(NoteKind.PLACE, text=name) | e.CreatureAdded(name=name, kind=Kind.ENVIRONMENT):
                self._add("places", plain(name), name, note)
            case e.Noted(NoteKind.CLUE):
                self._add("clues", step.number, note.text, bare)
            case e.Noted(NoteKind.LOOT, who):
                self._add("loot", step.number, note.text, bare, names(who))
            case e.Noted(NoteKind.QUOTE, who, speaker):
                self._add("quotes", step.number, note.text.strip('"“”'), bare, names(who) or speaker)
                self.texts[note.session].append(speaker)
            case e.ThreadOpened(number, text):
                self._add("threads", number, text, bare, "open")
            case e.ThreadResolved(number) if number in self.lists["threads"]:
                self._add("threads", number, self.lists["threads"][number].name, note, "resolved")
            case e.ItemMoved(name):
                self.texts[note.session].append(name)
                return False
            case _:
                return False
        return True

    def _add(self, kind: str, key: object, name: str, note: MemoryNote, status: str = "") -> None:
        old = self.lists[kind].get(key, Remembered(name, note.number, (), secret=note.secret))
        self.lists[kind][key] = Remembered(
            name=name,
            number=old.number,
            sessions=tuple(sorted({*old.sessions, note.session})),
            notes=old.notes + ((note,) if note.text else ()),
            status=status,
            secret=old.secret and (note.secret or kind == "threads"),
        )

    def finished(self, kind: str) -> Iterator[Remembered]:
        """A person, a place or a piece of loot also appears in each session whose story names it."""
        texts = {session: plain("\n".join(stories)) for session, stories in self.texts.items()}
        for one in self.lists[kind].values():
            if kind not in ("people", "places", "loot"):
                yield one
                continue
            name = re.sub(r"^(?:an?|the) ", "", plain(one.name).partition(",")[0])
            named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
            also = {session for session, text in texts.items() if name in text and named.search(text)}
            yield evolve(one, sessions=tuple(sorted({*one.sessions, *also})))


def _is_an_open_meeting(event: e.Event) -> bool:
    return isinstance(event, e.NpcMet) and not event.secret
