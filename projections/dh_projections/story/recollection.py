"""What one session gives the campaign's memory."""

from attrs import Factory, define, evolve, frozen

from dh_events import events as e
from dh_events.english import plural
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, NoteKind
from dh_events.grammar.words import plain
from dh_events.history.timeline import Timeline
from dh_projections.lens import Lens
from dh_projections.sessions import Span
from dh_projections.steps import Step
from dh_projections.story.accepted import is_a_writeup
from dh_projections.story.beats import quotation
from dh_projections.story.cast import Cast
from dh_projections.story.common_nouns import is_a_common_noun
from dh_projections.story.played import played
from dh_projections.story.recap import cast_of
from dh_projections.story.story_sentence import retold


@frozen
class MemoryNote:
    """Some words, from the action with this number."""

    session: int
    number: int
    text: str
    secret: bool = False


@frozen
class Listing:
    """Something for the list of this `kind`. Those with one `key` are about one thing."""

    kind: str
    key: str
    name: str
    note: MemoryNote
    status: str = ""


@define
class Recollection:
    """A session's listings, and every line of its story that was `told`, of which some are `unlisted`.

    `not_people` are the plain names of PCs, features and kinds of foe, and each of `joins` is a name and its other.
    """

    listings: list[Listing] = Factory(list)
    told: list[MemoryNote] = Factory(list)
    unlisted: list[int] = Factory(list)
    not_people: list[str] = Factory(list)
    joins: list[tuple[str, str]] = Factory(list)


def recollection_of(timeline: Timeline, span: Span, lens: Lens) -> Recollection:
    """All of a session that the audience may remember."""
    steps, gatherer = played(timeline, span).steps, _Gatherer(lens)
    cast = cast_of(timeline, steps, lens)
    for step in steps:
        gatherer.take(step, span.number, cast)
    return evolve(gatherer.found, not_people=list(dict.fromkeys(gatherer.found.not_people)))


@define
class _Gatherer:
    lens: Lens
    found: Recollection = Factory(Recollection)

    def take(self, step: Step, session: int, cast: Cast) -> None:
        lens, is_secret = self.lens, step.action.said.secret
        if is_a_writeup(step):
            return
        if lens.gm or not is_secret:
            self.found.joins += [(join.name, join.into) for join in step.events_of(e.NamesJoined)]
        story = lens.story(step)
        note = MemoryNote(session, step.number, story, is_secret)
        is_listed = False
        for event in step.action.events:
            if lens.shows(event, step.before, step.after) and not (
                lens.hides_words(step) and not _is_an_open_meeting(event)
            ):
                is_listed |= self._take_event(event, step, note)
        if story and not is_listed:
            told = "; ".join(filter(None, (retold(step, part, cast) for part in lens.told_parts(step))))
            if told:
                self.found.told.append(evolve(note, text=told))
                self.found.unlisted.append(step.number)
        elif story:
            quotes = (quotation(step, one, cast) for one in step.events_of(e.Noted) if one.kind == NoteKind.QUOTE)
            self.found.told.append(evolve(note, text=next(quotes, story)))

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
            case e.ThreadOpened(number, text):
                self._add("threads", number, text, bare, "open")
            case e.ThreadResolved(number):
                self._add("threads", number, "", note, "resolved")
            case e.CreatureAdded(name=name, kind=kind) if kind != Kind.FOE or is_a_common_noun(
                name.rstrip("0123456789")
            ):
                sort = name.rstrip("0123456789 ")
                self.found.not_people.extend(
                    map(plain, (sort, plural(sort), *sort.split(), *map(plural, sort.split())))
                )
                return False
            case e.FeatureUsed(name=name) | e.CountdownStarted(name=name) | e.Renamed(name=name):
                self.found.not_people.append(plain(name))
                return False
            case _:
                return False
        return True

    def _add(self, kind: str, key: object, name: str, note: MemoryNote, status: str = "") -> None:
        self.found.listings.append(Listing(kind, str(key), name, note, status))


def _is_an_open_meeting(event: e.Event) -> bool:
    return isinstance(event, e.NpcMet) and not event.secret
