"""`plan`, `deploy`, `hide` and `reveal`: what the GM prepares, and when the players learn of it."""

from attrs import evolve

from dh_events import limits
from dh_events.events import CreatureAdded, EncounterPlanned, SecrecyChanged
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.phrases import Grammar, read, targets
from dh_events.grammar.reader import Reader, Slot
from dh_events.grammar.words import plain
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.unique_names import names_for
from dh_events.verbs.phrases.shared import COPIES, some_targets
from dh_events.verbs.verb import SetUp, Verb, intent


@intent("plan")
class PlanEncounter(SetUp):
    """An encounter's stat blocks, each with its copies. With none, the plan is dropped."""

    name: str
    foes: tuple[tuple[str, int], ...] = ()

    def decide(self, draft: Draft) -> None:
        """Keeps it, in place of any with that name."""
        for name, _ in self.foes:
            if name.casefold() not in draft.table.blocks:
                draft.object("absent", name, f"There is no stat block called {name} here.", forceable=False)
        old = draft.table.encounters.get(self.name.casefold())
        if old and self.foes and old.foes != self.foes:
            foes = names.listed(f"{name} x{copies}" for name, copies in old.foes)
            message = f"There is already an encounter called {old.name}, with {foes}."
            draft.object("replaces", old.name, message, Remedy(Fix.CHOOSE_ANOTHER_NAME))
        draft.emit(EncounterPlanned(self.name, self.foes))


@intent("deploy")
class Deploy(SetUp):
    """A planned encounter comes to the table. The plan is kept, for another time."""

    name: str

    def decide(self, draft: Draft) -> None:
        """Adds each of its foes."""
        table, made = draft.table, 0
        plan = table.encounters.get(self.name.casefold())
        if plan is None:
            draft.object("absent", self.name, f"No encounter called {self.name} is planned here.", forceable=False)
        for name, copies in plan.foes if plan else ():
            block = table.blocks.get(name.casefold())
            if block is None:
                draft.object("absent", name, f"There is no stat block called {name} here.", forceable=False)
                continue
            sheet = evolve(block.sheet, hp=1) if block.sheet.minion and block.sheet.hp is None else block.sheet
            secret = draft.said.secret
            for called in names_for(draft, block.name, copies, secret=secret):
                draft.emit(CreatureAdded(draft.new_id(made), called, block.kind, sheet, block.name, secret=secret))
                made += 1


@intent("secrecy")
class ChangeSecrecy(SetUp):
    """Creatures, NPCs or countdowns that are made `secret`, or revealed."""

    targets: tuple[Id, ...]
    secret: bool = False

    def decide(self, draft: Draft) -> None:
        """Changes each that is not so already. What a hidden thing started or summoned is revealed with it."""
        table = draft.table
        for id in self.targets:
            if table.name_of(id) is None and id not in table.hidden:
                draft.absent(id)
            elif self.secret and id not in table.hidden:
                draft.emit(SecrecyChanged(id, secret=True))
            elif not self.secret:
                _reveal(draft, id)
        if not self.secret and draft.events:
            draft.tell("The players can now read what it did, and any words that were hidden only for naming it.")


def _reveal(draft: Draft, id: Id) -> None:
    if id in draft.table.hidden or id in draft.table.with_a_past:
        draft.emit(SecrecyChanged(id))
    for made, unrevealed in draft.table.hidden.items():
        if unrevealed.origin == id:
            _reveal(draft, made)


def _plan_named(reader: Reader) -> str:
    planned = names.themselves(plan.name for plan in reader.table.encounters.values())
    return reader.one_of(planned, "planned encounter", "First: plan NAME FOE x2")


def _read_plan(reader: Reader) -> PlanEncounter:
    if [word.key for word in reader.words[2:]] == ["none"]:
        return PlanEncounter(_plan_named(reader))
    name = reader.new_name("encounter")
    blocks = names.themselves(block.name for block in reader.table.blocks.values())
    foes: dict[str, int] = {}
    while reader.word or not foes:
        block = reader.one_of(blocks, "stat block", "First: foe prepare NAME")
        copies = reader.match(COPIES)
        foes[block] = foes.get(block, 0) + (int(copies[1]) if copies else 1)
    if not 1 <= sum(foes.values()) <= limits.COPIES:
        reader.fail("too_large", f"An encounter holds from 1 to {limits.COPIES} foes.", "Plan the rest as another.")
    return PlanEncounter(name, tuple((block, copies) for block, copies in foes.items() if copies))


def _read_deploy(reader: Reader) -> Deploy:
    name = _plan_named(reader)
    read(reader)
    return Deploy(name)


def _other_secret(reader: Reader) -> Slot | None:
    """One of the party, an NPC, or something that has left the table unseen."""
    gone = {one.name: id for id, one in reader.table.hidden.items() if one.left_in is not None}
    id = reader.maybe_name(Kind.NPC, Kind.PC, Kind.COMPANION) or reader.maybe_one_of(list(gone.items()))
    return Slot("targets", [id], many=True) if id else None


def _read_secrecy(reader: Reader) -> ChangeSecrecy:
    is_hiding = reader.verb == "hide"
    gone = [one for one in reader.table.hidden.values() if one.left_in is not None]
    if not is_hiding and reader.accept("all"):
        read(reader)
        hidden = tuple(foe.id for foe in reader.table.of_kind(Kind.FOE) if foe.secret)
        origins = (reader.table.hidden[id].origin for id in hidden)
        hidden = (*dict.fromkeys(origin for origin in origins if origin and origin not in hidden), *hidden)
        return ChangeSecrecy(hidden or reader.missing("a name, since no foe is hidden"))
    of_the_gm = targets(Kind.FOE, Kind.ENVIRONMENT, Kind.COUNTDOWN)
    names_one_gone = reader.word and any(plain(one.name) == plain(reader.word.text) for one in gone)
    patterns = [_other_secret] if names_one_gone and not reader.whole_name() else [of_the_gm, _other_secret]
    slots = read(reader, Grammar(patterns=[of_the_gm] if is_hiding else patterns))
    return ChangeSecrecy(some_targets(reader, slots), secret=is_hiding)


PLAN = Verb(
    "plan",
    _read_plan,
    "Prepares a named encounter from stat blocks. `dhlog encounter` prices each plan.",
    ('plan "The ford" knight dredge x6', "plan ambush none  # drops it"),
)
DEPLOY = Verb(
    "deploy", _read_deploy, "Brings a planned encounter to the table.", ("deploy ambush", "deploy ambush secret")
)
HIDE = Verb(
    "hide",
    _read_secrecy,
    "Keeps foes, environments or countdowns from the players. A hidden foe that attacks is “an unseen foe” to them.",
    ("hide dredge1 climb",),
)
REVEAL = Verb(
    "reveal",
    _read_secrecy,
    "Shows the players what was hidden, and all that it did or made.",
    ("reveal knight", "reveal all  # every foe"),
)
