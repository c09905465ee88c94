"""A line that is kept in its place, with no effect, until somebody says what it meant."""

from dh_events.events import LeftUnsorted
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar.phrases import Grammar, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.grammar.words import action_numbers
from dh_events.rules.draft import Draft
from dh_events.verbs.verb import Choosers, Intent, SetUp, Verb, intent


@intent("unsorted")
class LeaveUnsorted(SetUp):
    """Its words are the line's story. The fields are those of `LeftUnsorted`."""

    by: Id | None = None
    taken: tuple[tuple[int, int], ...] = ()

    def decide(self, draft: Draft) -> None:
        """Keeps it."""
        draft.emit(LeftUnsorted(draft.own.number, draft.said.story, self.by, self.taken))

    def acts_for(self) -> Choosers:
        """Whoever said it."""
        return {self.by}


def _span(reader: Reader) -> Slot | None:
    span = action_numbers(reader.word) if reader.word else None
    if span is None or len(span) < 2:
        return None
    reader.take()
    return Slot("taken", (span[0], span[-1]), many=True)


def _read_unsorted(reader: Reader) -> Intent:
    by = reader.maybe_name(Kind.PC)
    taken = read(reader, Grammar(patterns=[_span])).many("taken")
    reader.story("unsorted: Rune rolled something, ask at the break")
    return LeaveUnsorted(by, taken)


def _read_sort(reader: Reader) -> Intent:
    reader.missing("the number of an unsorted line")


UNSORTED = Verb(
    "unsorted",
    _read_unsorted,
    "Keeps words in their place, with no effect, to sort later. What is typed and is not sure becomes one of these.",
    ("unsorted: Rune rolled something, ask at the break",),
    told=True,
    reads_text=True,
)
SORT = Verb(
    "sort",
    _read_sort,
    "Says what an unsorted line meant, which takes effect where it was said. By itself, it lists those lines.",
    ("sort 14 1  # its first reading", "sort 14 as Rune rolls 16 with hope", "sort 14 story", "sort 14 drop"),
)
