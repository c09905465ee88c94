"""Notes, people, loot, threads and rulings, and the dice that only steer the story."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, bare_number, one_word, read, targets
from dh_events.language.reader import Reader, Slot
from dh_events.language.words import action_numbers, plain
from dh_events.rules.draft import Draft
from dh_events.verbs.verb import Intent, SetUp, Verb, intent

OBJECTIVES = (
    "get an item", "take captives", "trigger a device", "discredit someone", "corner the foe", "halt a ritual",
    "defend a line", "plant evidence", "reach a site first", "wear the foe down", "wreck a structure or weapon",
    "verify information",
)  # fmt: skip


@intent("note")
class Note(SetUp):
    kind: str = "note"
    who: tuple[str, ...] = ()

    def decide(self, draft: Draft) -> None:
        draft.emit(e.Noted(self.kind, tuple(pc.id for pc in draft.present(self.who))))

    def acts_for(self) -> set[str | None]:
        return {None} if self.kind == "ruling" else {*self.who}


@intent("npc")
class MeetNpc(SetUp):
    name: str

    def decide(self, draft: Draft) -> None:
        known = next((npc for npc in draft.table.npcs.values() if plain(npc.name) == plain(self.name)), None)
        if known:
            draft.emit(e.NpcMet(known.who, known.name, draft.said.secret))
        else:
            draft.emit(e.NpcMet(draft.new_id(), self.name, draft.said.secret))


@intent("thread")
class OpenThread(SetUp):
    def decide(self, draft: Draft) -> None:
        draft.emit(e.ThreadOpened(draft.own.number, draft.said.story, draft.said.secret))


@intent("resolve")
class ResolveThread(SetUp):
    thread: int

    def decide(self, draft: Draft) -> None:
        threads = draft.table.threads
        if str(self.thread) not in threads:
            hint = f"Open: {', '.join(f'#{number}' for number in threads)}." if threads else "None is open."
            draft.object("absent", str(self.thread), f"#{self.thread} is not an open thread.", hint, forceable=False)
        draft.emit(e.ThreadResolved(self.thread))


@intent("d12")
class RollD12(Intent):
    """`purpose` is objective, or a fate roll's die: hope or fear."""

    purpose: str
    face: int | None = None
    who: str | None = None

    def decide(self, draft: Draft) -> None:
        faces = draft.faces("d12", [12], [self.face] if self.face else [], "fate hope 7")
        who = draft.creature(self.who).id if self.who else None
        draft.emit(e.DiceRolled(self.purpose if self.purpose == "objective" else f"fate {self.purpose}", faces, who))
        if self.purpose == "objective":
            draft.emit(e.Noted("objective", text=OBJECTIVES[faces[0] - 1]))

    def acts_for(self) -> set[str | None]:
        return {self.who}


def _note(line: Reader) -> Note:
    kind = line.words[0].key
    found = read(line, Grammar(patterns=[targets("pc")] if kind == "loot" else []))
    line.story(f"{kind}: {'a brass key' if kind == 'loot' else 'the bell rang twice'}")
    return Note(kind, found.flat("targets"))


def _npc(line: Reader) -> MeetNpc:
    line.subject_at = line.at
    name = line.new_name("NPC")
    if line.word:
        hint = f'A name of several words needs double quotes: "{name} {line.word.text}"'
        line.fail("unknown_word", f"`{line.word.text}` has no meaning here.", hint, line.word)
    read(line)
    return MeetNpc(name)


def _thread(line: Reader) -> OpenThread:
    read(line)
    line.story("thread: who rang the bell?")
    return OpenThread()


def _thread_number(line: Reader) -> Slot | None:
    numbers = action_numbers(line.word) if line.word else None
    return Slot("thread", numbers[0]) if numbers and len(numbers) == 1 and line.take() else None


def _resolve(line: Reader) -> ResolveThread:
    found = read(line, Grammar(patterns=[_thread_number]))
    return ResolveThread(found.get("thread") or line.missing("the thread's number"))


def _d12(line: Reader) -> RollD12:
    fate = line.words[0].key == "fate"
    who = line.maybe_name("pc") if fate and line.key not in ("hope", "fear") else None
    found = read(line, Grammar(one_word("die", "hope", "fear") if fate else {}, [bare_number("face")]))
    if not 1 <= found.get("face", 1) <= 12:
        line.fail("out_of_range", f"A d12 cannot show {found['face']}.", "Check the face.", found.word("face"))
    return RollD12(found.get("die", "hope") if fate else "objective", found.get("face"), who)


NOTE = Verb(
    "note",
    _note,
    "Story text for the recap. Any line can carry some after a colon.",
    ("note: the bell rang twice", "note secret: the priest lies", "note on 14: by a fingertip"),
    told=True,
)
RULING = Verb("ruling", _note, "A ruling to remember.", ("ruling: ropes give advantage",), told=True)
LOOT = Verb("loot", _note, "Something found.", ("loot rune: a brass key", "loot: a map of the weir"), told=True)
NPC = Verb("npc", _npc, "Somebody met.", ("npc Davrith: owes us a boat",), told=True)
THREAD = Verb(
    "thread",
    _thread,
    "An open question, listed in recaps until resolved.",
    ("thread: who rang the bell?",),
    told=True,
)
RESOLVE = Verb(
    "resolve",
    _resolve,
    "Closes the thread with that number.",
    ("resolve 12: it was the priest",),
    told=True,
)
FATE = Verb(
    "fate",
    _d12,
    "A fate roll: one d12, which earns nothing.",
    ("fate rune fear 7: does the fire spread?", "fate hope"),
)
OBJECTIVE = Verb("objective", _d12, "A random objective for a fight, from a d12.", ("objective", "objective 6"))
