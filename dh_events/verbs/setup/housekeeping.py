"""Renaming, removing, attendance and house rules."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, read, targets
from dh_events.language.reader import CREATURES, Reader
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.switches import PRESETS, SWITCHES
from dh_events.verbs.phrases.shared import some_targets
from dh_events.verbs.setup.creatures import unused_name
from dh_events.verbs.verb import SetUp, Verb, intent


@intent("rename")
class Rename(SetUp):
    who: str
    name: str

    def decide(self, draft: Draft) -> None:
        was = draft.table.name_of(self.who)
        if was is None:
            draft.absent(self.who)
        else:
            respelt = was.casefold() == self.name.casefold()
            draft.emit(e.Renamed(self.who, self.name if respelt else unused_name(draft, self.name), was))


@intent("remove")
class Remove(SetUp):
    targets: tuple[str, ...]

    def decide(self, draft: Draft) -> None:
        for id in self.targets:
            if draft.table.name_of(id) is None:
                draft.absent(id)
            else:
                draft.emit(e.Removed(id))


@intent("attend")
class Attend(SetUp):
    targets: tuple[str, ...]
    away: bool

    def decide(self, draft: Draft) -> None:
        for pc in draft.present(self.targets):
            draft.emit(e.AttendanceChanged(pc.id, self.away))


@intent("rule")
class SwitchRules(SetUp):
    values: tuple[tuple[str, str], ...]

    def decide(self, draft: Draft) -> None:
        for switch, value in self.values:
            if len(self.values) == 1 or draft.switch(switch) != value:
                draft.emit(e.RuleSwitched(switch, value))
                if switch == "spotlight_tokens":
                    pools.refill_spotlight_tokens(draft)


def _rename(line: Reader) -> Rename:
    who = line.subject(*CREATURES, "environment", "countdown", "npc")
    if line.next_key or line.at + 1 < len(line.words):
        line.accept("to")
    name = line.new_name("renamed one")
    read(line)
    return Rename(who, name)


def _remove(line: Reader) -> Remove:
    found = read(line, Grammar(patterns=[targets(*CREATURES, "environment", "countdown")]))
    return Remove(some_targets(line, found))


def _attend(line: Reader) -> Attend:
    found = read(line, Grammar(patterns=[targets("pc")]))
    return Attend(some_targets(line, found), line.words[0].key == "away")


def _rule(line: Reader) -> SwitchRules:
    switch = line.accept(*SWITCHES, "preset") or line.missing("a switch, from those that `rules` lists")
    if switch == "preset":
        preset = PRESETS[line.keyword(*PRESETS)]
        values = tuple((name, value) for name, value in preset.items() if SWITCHES[name].srd)
    else:
        values = ((switch, line.keyword(*SWITCHES[switch].values)),)
    read(line)
    return SwitchRules(values)


RENAME = Verb(
    "rename",
    _rename,
    "Renames a creature, countdown or NPC in every view, past ones too.",
    ("rename tabby Tabitha",),
)
REMOVE = Verb("remove", _remove, "Takes creatures or countdowns off the table.", ("remove dredge1 climb",))
AWAY = Verb("away", _attend, "An absent player's PC leaves `party`, and adds no Fear.", ("away tabby",))
BACK = Verb("back", _attend, "The player is back.", ("back tabby",))
RULE = Verb(
    "rule",
    _rule,
    "Sets a house rule from this line on. `dhlog rules` lists them.",
    ("rule massive_damage on", "rule preset srd  # the official reading wherever the default differs"),
)
