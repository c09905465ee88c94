"""Random play, follow-ups and corrections. Every verb has a line here, and a test sees that it stays so."""

import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dh_events import Campaign, NotUnderstood, Refused, limits
from dh_events.application.campaign import scribe_of, view_of
from dh_events.application.incoming import Incoming
from dh_events.history.reparse import means_nobody
from dh_events.history.stored_lines import decided
from dh_events.importers.files import ImportBatch
from dh_events.rules.harm import severity
from dh_events.state import fold
from dh_events.store import files, survey
from dh_events.store import timeline_cache as loading
from dh_events.upkeep import check, export, fork
from dh_projections import history, ledger, narrate, recap, replay, rulings, state, stats
from dh_projections.narration.feed import feed
from dh_projections.story import replay as replaying
from dh_projections.story.replay import replay_by_session
from tests.support import ROOT

SET_UP = """
pc add Isra evasion 11 hp 4 stress 3 thresholds 5/10 armor 2 agility +1 strength +0 exp Spy +2 weapon agility d8+1
pc add Odo evasion 9 hp 5 stress 3 thresholds 6/12 armor 2 hope 5 agility +0 strength +2 weapon strength d10
foe add Warden difficulty 12 hp 4 stress 2 thresholds 6/12 attack +1 damage 1d8+2 relentless 2 momentum withered
foe add Eel x3 difficulty 9 minion 4 attack -1 damage 2
countdown add Flood 5 consequence
feature isra Ward once per rest cost 1 hope
card odo Gale recall 1
feature warden Toll: Spend a Fear to ring. All targets must succeed on a Reaction Roll (12) or take 1d8 magic damage.
feature warden Grip: Make an attack against a target. On a success, deal 1d6+2 physical damage and Restrain them.
feature warden Rust: Targets who mark HP from the Warden's attacks must mark a Stress.
feature odo Brace: When you take damage, you can mark a Stress to reduce it by 1d6.
feature odo Guard: When an ally would take damage, you can mark a Stress to take the damage instead.
feature isra Lucky: When you fail an action roll, you can spend a Hope to reroll your dice.
loot odo: two minor health potions
"""
ROLLS = """
roll {pc} {total} {side}|roll {pc} {total} {side} vs 12 for flood|roll {pc} agility vs 12|roll {pc} crit
roll {pc} {face}/{face} +1 exp +2 vs 12|roll isra {total} {side} help odo|roll odo {total} {side} tag isra
roll isra {total} hope group vs 12|react odo {total} vs 12 for isra|react {foe} {total} vs 12|fate {pc} hope|objective
attack {pc} {foe} {total} {side} damage {total}|attack {pc} {foe} {total} {side}|attack {pc} {foe}
attack {foe} {pc} {total} damage {total}|attack {foe} {pc} {total}|attack {foe} {pc}|attack eel x2 {pc} {total}
damage {foe} {total}|damage {pc} {total}|fall {pc} close|armor {pc}|reduce {pc} {few}|redirect {pc}|wither {pc} {face}
reroll {pc} {total} {side} cost 1 hope|reroll {pc}|bonus {pc} +{few}|success|fail
"""
OTHERS = """
spend {few} fear|gain {few} fear|set fear {face}|spend {pc} {few} hope|gain party 1 hope|lose {pc} {few} hope
mark {pc} {few} stress|mark {pc} {few} hp|clear {pc} {few} hp|clear party all stress|set {pc} hope {few}
set {pc} hp marked {few}|set {pc} hp max {few}|gain {pc} {few} bags|spend {pc} 1 handful|gain {pc} 1 scar
condition {pc} vulnerable|condition {foe} hidden|condition {pc} dodging evasion +2 until hit|clear {pc} vulnerable
underwater {pc}|surface party|countdown add Tide {few} loop-|countdown add Race 1d4 progress link flood secret
tick flood {few}|set flood {few}|move: a move|move {foe} cost 1 stress|spotlight {foe}|spotlight gm|spotlight {pc}
use isra ward|feature {foe} Knell cost 1 fear|card {pc} Spark|vault odo gale|recall odo gale|phase {foe} warden
token party rally d6 until session into hope|gain party 1 token rally|roll {pc} {face}/{face} plus rally 3
death {pc} avoid|death {pc} risk|death {pc} blaze|rest short|rest long fear 2|downtime {pc} hp stress|level up
advance {pc} hp|downtime isra odo prepare|session start: Next|session end|scene major: Here|scene end
pc add Wren hp 3|pc edit {pc} thresholds {few}/12|foe add Warden|foe edit {foe} resist phy|remove {foe}|remove flood
companion add Ash for isra|environment add Weir difficulty 11|rename {foe} Grask|away {pc}|back {pc}
assist odo isra|assist isra odo {few}|team isra odo|lead {pc} vs 12|fight start|fight end
rule massive_damage on|rule spotlight_tokens 2|rule preset srd
note: a note|note secret: a secret|npc Davrith|loot {pc}: a key
rule features auto|rule features ask|use {foe} toll target party|react {pc} {total}|react {pc}
use {foe} grip target {pc} {total} damage {total}|use {foe} grip target {pc}|use {foe} grip|use odo brace {few}
use odo brace|use odo guard|use isra lucky {total} {side}|effect isra ward: Clear 1d4 Stress.|use odo potion
mute odo brace|unmute odo brace|effect library mudjaw wallow: Spend a Fear to clear 3 HP.
give isra potion|give party potion|discard odo potion|equip {pc} boathook|equip {pc} barnacle|unequip {pc} armor
swap {pc} boathook
pc edit {pc} class ferryman|card {pc} breakwater|foe add Mudjaw|use mudjaw snap target {pc} {total}|use mudjaw thrash
plan Ambush warden x2|deploy ambush|deploy ambush secret|hide {foe}|reveal {foe}|reveal all|rest end
quote {pc}: so it goes|clue: a clue|place Weir: wet|note prep: a secret|npc Vell prep: a secret
foe add Warden secret|thread: why?|join Maud "Reeve Maud"|writeup: A night ¶ It rained. [{number}]
unsorted: a thing|sort {number} as mark {pc} 1 stress
resolve {number}|ruling: so be it|mark {pc} 1 stress on {number}|spend 3 fear force
"""
CORRECTIONS = """
undo {number}|undo {number}|redo {number}|undo {number}-{number}
retell {number}: new words|retell {number} secret|pin {number}|omit {number}|unpin {number}
amend {number} {side}|amend {number} {total}|amend {number} damage {total}|amend {number} vs {total}
amend {number} by {pc}
amend {number} {line}|insert after {number} {line}|insert after {number} {line}|insert after {number} armor {pc}
"""


@cache
def _library():
    reading = ImportBatch()
    reading.add_path(ROOT / "tests/importers/files/library.json")
    return reading


def library():
    return _library().as_line()


def forms(text):
    return [form for row in text.strip().splitlines() for form in row.split("|")]


def a_line(random, texts, last):
    """Hypothesis draws one seed for a line, since drawing each word made it ten times slower."""

    class Words(dict):
        def __missing__(self, word):
            if word == "line":
                return a_line(random, (ROLLS, OTHERS), last)
            choices = {
                "pc": ["isra", "odo"], "foe": ["warden", "warden", "eel1", "eel2"], "side": ["hope", "fear"],
                "total": range(3, 22), "face": range(1, 13), "few": range(1, 4),
                "number": range(max(last - random.choice([3, 10, 60]), 1), last + 1),
            }  # fmt: skip
            return random.choice(choices[word])

    return random.choice(forms(random.choice(texts))).format_map(Words())


def whole(campaign):
    def read(timeline):
        timeline.need(1)
        return timeline

    return view_of(Campaign(campaign.path)).read(read)


def thrown_dice(timeline):
    parts = [(action.number, action.said) for action in timeline.between()]
    parts += [(one.number, one.said) for action in timeline.between() for one in action.follow_ups]
    return {number: said.thrown for number, said in parts}


RANDOM = st.randoms(use_true_random=True)


class Corrections(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        # A short reach, so that these small logs are folded away, snapshotted and reloaded as long ones are.
        self.patches = [patch.object(limits, "REACH", 12), patch.object(loading, "SNAPSHOT_EVERY", 5)]
        self.patches.append(patch.object(survey, "STRIDE", 4))
        self.patches.append(patch.object(replaying, "_LONG_SESSION", 10))
        self.patches.append(patch.object(files, "sync", lambda file: None))
        for one in self.patches:
            one.start()
        self.campaign = Campaign.create(Path(self.folder.name, "machine.dhlog"), "Machine")
        self.campaign.run(SET_UP)
        scribe_of(self.campaign).enter(Incoming(*library()))
        self.seen = {}

    def attempt(self, line, **options):
        before = self.campaign.path.stat().st_size
        try:
            receipt = self.campaign.do(line, **options)
        except (Refused, NotUnderstood):
            assert self.campaign.path.stat().st_size == before
            return None
        assert narrate(receipt).headline and narrate(receipt, "players").headline
        return receipt

    @initialize(random=RANDOM)
    def open_with_play(self, random):
        self.play(random)

    @rule(random=RANDOM)
    def play(self, random):
        with patch("random.randint", random.randint):
            for _ in range(random.randint(1, 6)):
                self.attempt(a_line(random, (ROLLS, OTHERS), self.campaign.number))

    @rule(word=st.sampled_from(["undo", "undo", "redo"]))
    def step(self, word):
        self.attempt(word)

    @rule()
    def reopen(self):
        self.campaign = Campaign.open(self.campaign.path)
        self.seen[self.campaign.number] = state(self.campaign)

    @rule(random=RANDOM, settle=st.sampled_from([{}, {"keep": "all"}, {"drop": "all"}]), take_back=st.booleans())
    def correct(self, random, settle, take_back):
        before = whole(self.campaign)
        lines = (a_line(random, [CORRECTIONS], before.last) for _ in range(5))
        if not any(self.attempt(line, **settle) for line in lines):
            return
        after = whole(self.campaign)
        assert thrown_dice(before).items() <= thrown_dice(after).items()
        assert not thrown_dice(after).get(after.last) or after.record(after.last).verb == "insert"
        if take_back:
            self.campaign.do("undo")
            undone = whole(self.campaign)
            assert undone.head == before.head
            assert [one for one in undone.between() if one.number != after.last] == list(before.between())

    @invariant()
    def equals_deciding_from_scratch(self):
        timeline = whole(self.campaign)
        table = timeline.base
        for action in timeline.between():
            if action.status != "struck":
                draft = decided(timeline, table, action)
                draft.objections += means_nobody(action.said, table)
                unsettled = {objection.key for objection in draft.objections} - set(action.kept)
                assert bool(unsettled) == (action.status == "dropped"), action.said.line
            if action.stands:
                assert tuple(draft.events) == action.events, action.said.line
                assert bool(draft.objections) == (action.status == "kept")
                table = draft.table
                assert not list(table.out_of_range()), action.said.line
        assert table == timeline.head == view_of(self.campaign).read(lambda held: held.head)

    def teardown(self):
        try:
            self.ledgers_sum_to_their_values()
            for number, seen in self.seen.items():
                assert state(Campaign.open(self.campaign.path), number, as_seen=True) == seen
            self.every_view_reads()
            self.windows_show_what_the_whole_does()
            self.copies_agree()
            self.a_changed_rule_leaves_the_past_alone()
        finally:
            for one in self.patches:
                one.stop()
            self.folder.cleanup()

    def ledgers_sum_to_their_values(self):
        now = state(self.campaign)
        wanted = [(("fear",), now.fear), *(((name,), one.value) for name, one in now.countdowns.items())]
        for name, pc in now.pcs.items():
            wanted += [((name, "hope"), pc.hope), ((name, "hp"), pc.hp_marked), ((name, "stress"), pc.stress_marked)]
        for words, value in wanted:
            assert sum(change.amount for change in ledger(self.campaign, *words).changes) == value

    def every_view_reads(self):
        for audience in ("gm", "players"):
            for view in (history, recap, replay, stats):
                assert ("a secret" in repr(view(self.campaign, "all", audience=audience))) <= (audience == "gm")
            assert len(feed(Campaign.open(self.campaign.path), 0, audience)) == self.campaign.number
        assert replay(self.campaign, "all", as_seen=True, audience="gm").beats[-1].state == state(self.campaign)
        assert all(one.number <= self.campaign.number for one in rulings(self.campaign))
        assert not check.check(self.campaign.path).problems

    def windows_show_what_the_whole_does(self):
        loaded = Campaign.open(self.campaign.path)
        loaded.actions()
        for number in range(0, loaded.number, 7):
            assert state(Campaign.open(loaded.path), number) == state(loaded, number)
        outline, beats = replay_by_session(Campaign.open(loaded.path), "all", "gm")
        assert evolve(outline, beats=tuple(beats)) == replay(loaded, "all", audience="gm")
        for session in set(recap(loaded, "all").sessions):
            for view in (history, recap, replay, stats):
                assert view(Campaign.open(loaded.path), session, audience="gm") == view(loaded, session, audience="gm")

    def copies_agree(self):
        rebuilt = Campaign.create(Path(self.folder.name, "rebuilt.dhlog"), "Machine")
        rebuilt.run(export.script(self.campaign)[1:])
        assert whole(rebuilt).head == whole(self.campaign).head
        middle, timeline = self.campaign.number * 2 // 3, whole(self.campaign)
        forked = fork.fork(self.campaign, Path(self.folder.name, "fork.dhlog"), "Fork", middle)
        assert whole(forked).head == timeline.table_before(timeline.index_after(middle))

    def a_changed_rule_leaves_the_past_alone(self):
        before = whole(self.campaign)
        with patch.object(severity, "hp_for", lambda amount, thresholds, massive: 1):
            assert whole(self.campaign).head == before.head
            # Nothing reads an NPC, yet the tables now differ for good, so the walk goes over every action.
            self.campaign.do("insert after 1 npc Bystander")
            after = whole(self.campaign)
            assert [one for one in after.between() if one.number != after.last] == list(before.between())
            assert fold(before.head.copy(), after.actions[after.last].events) == after.head
