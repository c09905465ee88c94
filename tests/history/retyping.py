"""An oracle for corrections: a corrected log has the table of the same game, typed rightly into a fresh one.

The state machine decides stored intents again, and so cannot see what was fixed when a line was read. This goes back
to the words. Every name is given once and every die is stated, so that the words say all that there is to say.
"""

import random
import re
from contextlib import suppress

from dh_events import CampaignError
from dh_events.application.dispatch import take_in
from dh_events.application.entry import Sender
from dh_events.application.incoming import Incoming, Manner, incoming
from dh_events.application.sources import Sources
from dh_events.grammar.words import split
from dh_events.history.timeline import Timeline
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from tests.history import machine

_NAMES_AGAIN = re.compile(r"(rename|deploy|phase|(pc|foe|companion|environment|countdown) add) ")
# Later lines follow a creature whose name is corrected, and go on meaning the others where it is struck.
_RENAMES = re.compile(r"amend \d+ \w+ add |undo [23]$|amend [23] |insert after 1 ")
OWN = """
pc add {new} hp 3 stress 3|foe add {new} difficulty 9 hp 1 thresholds 4/8|foe add "{new} Eel" difficulty 9 hp 2
countdown add {new} {few}|damage party {total}|mark party but {pc} 1 stress|damage every eel {total}|remove every eel
mark {foe} all hp|tick flood 5|tick ritual {few}|tick ritual 3|scene: Morning|fight end|away {pc}|back {pc}|level up
gain party 1 hope|loot party: a rope|reveal all|session end|use warden toll|use warden toll target party
"""
SENTENCES = """
everyone takes {total} magic damage|everyone but {pc} marks a stress|all eels take {total} damage|the party gains a hope
{pc} got a {total} with {side}|{foe} dies|all foes take {total} damage|everyone levels up|{pc} marks a stress
everyone clears a stress|everyone is vulnerable|the warden hits {pc} with a 19 for {total}|end of scene|short rest
"""
LINES = "|".join(
    [form for form in machine.forms(machine.ROLLS + machine.OTHERS) if form and not _NAMES_AGAIN.match(form)]
)
CORRECTIONS = """
undo {number}|undo {number}|redo {number}|undo|undo|redo|amend {number} {side}|amend {number} {few}
amend {number} {total}|amend {number} damage {few}|amend {number} by {pc}|amend {number} {line}|retell {number}: anew
insert after {number} {line}|insert after {number} {line}|insert after {number} {line}
"""
SET_UP = [*machine.SET_UP.strip().splitlines(), "countdown add Ritual 3 long-term", "foe add Mudjaw"]


class CannotRetype(Exception):
    """The words no longer say enough: the engine would throw dice, ask what they mean, or read them as a follow-up."""


def _no_dice(sides):
    raise CannotRetype


def enter(timeline, text, drop=(), exact=False):
    sent = incoming(text, Manner.EXACT if exact else Manner.STRICT)
    sent.line.drop += drop
    return take_in(timeline, sent, Sender(sources=Sources(dice=_no_dice)))


def with_library():
    timeline = Timeline(Table(dict(DEFAULTS)))
    take_in(timeline, Incoming(*machine.library()))
    return timeline


def a_line(dice, texts, last):
    class Words(dict):
        def __missing__(self, word):
            if word == "line":
                return a_line(dice, (LINES, OWN, OWN, SENTENCES), last)
            if word == "new":
                return "Zq" + "".join(dice.choices("bcdfghklmnpr", k=6))
            if word == "number":
                return dice.randint(max(last - dice.choice([3, 10, 40]), 2), last)
            return machine.a_line(dice, [f"{{{word}}}"], last)

    return dice.choice(machine.forms(dice.choice(texts))).format_map(Words())


def play(timeline, dice, steps):
    """Adds random play and corrections. Whatever no longer fits is dropped, as one who retyped it would find."""
    for _ in range(steps):
        texts = [CORRECTIONS] if dice.random() < 0.3 else (LINES, LINES, OWN, SENTENCES)
        with suppress(CampaignError, CannotRetype):
            line = a_line(dice, texts, timeline.last)
            if not _RENAMES.match(line) and not _is_a_late_group(timeline, line):
                enter(timeline, line, drop=["all"])


def _is_a_late_group(timeline, line):
    """A follow-up's `party` is the party when it was typed. Retyped beside its action, it could be another."""
    if not re.search(r"party|every|all ", line):
        return False
    record = enter(timeline.branch(), line, drop=["all"]).record
    return record.kind == "follow-up" and record.targets[0] != timeline.at(len(timeline.order) - 1).number


def random_game(seed):
    timeline = with_library()
    for line in SET_UP:
        enter(timeline, line)
    play(timeline, random.Random(seed), steps=50)
    return timeline


def retyped(corrected):
    """A fresh timeline with each line that is not struck, in its corrected place. Those refused are left out."""
    fresh, numbers = with_library(), {}
    for action in corrected.between(1):
        if action.status == "struck":
            continue
        for part in action.parts():
            is_own = part.number == action.number
            if part.struck or not (is_own or action.number in numbers):
                continue
            with suppress(CampaignError, KeyError):
                host = None if is_own else action.number
                sentence = "" if host else _sentence(corrected, part)
                numbers[part.number] = _retype(
                    fresh, sentence, _renumbered(part.said, host, numbers), is_follow_up=not is_own
                )
    return fresh


def _retype(fresh, sentence, line, *, is_follow_up):
    """The sentence, unless it has come to be an exact line or another kind: there the log's line stands, by design."""
    try:
        tried = enter(fresh.branch(), line, exact=True).record
    except CampaignError as error:
        would_follow_up = not is_follow_up and error.code in ("conflicts", "nothing_open", "no_armor")
        leaves_out_the_absent = error.code == "unknown_name" and " but " in line
        if error.code == "two_readings" or would_follow_up or leaves_out_the_absent:
            raise CannotRetype from None
        tried = None
    if tried and (tried.kind == "follow-up") != is_follow_up:
        raise KeyError("it lies dormant") if is_follow_up else CannotRetype
    with suppress(CampaignError):
        heard = sentence and enter(fresh.branch(), sentence).records
        if heard and heard[0].sentence and [record.line.split()[0] for record in heard] == line.split()[:1]:
            return enter(fresh, sentence).number
    return enter(fresh, line, exact=True).number


def _sentence(corrected, part):
    """What was said, if that was this one line, and it has not been amended."""
    record = corrected.record(part.number)
    is_whole = not record.joined and not any(later.joined for later in corrected.records_after(part.number)[:1])
    return record.sentence if record.line == part.said.line and is_whole and record.sentence[:4] != "sort" else ""


def _renumbered(said, host, numbers):
    line = split(said.line)
    tied_to = host or said.on
    line.on = tied_to and numbers[tied_to]
    head = re.sub(r"^resolve (\d+)", lambda match: f"resolve {numbers[int(match[1])]}", line.typed(line.words))
    return line.flagged(head, line.story)


def by_names(table):
    """A table in words that two logs share: each id is replaced by what it is called."""
    table = table.copy()
    table.library = table.blocks = {}
    table.unsorted = [line.text for line in table.unsorted.values()]
    table.threads = [thread.text for thread in table.threads.values()]
    table.npcs = sorted(npc.name for npc in table.npcs.values())
    names = {id: one.name for id, one in (table.creatures | table.countdowns).items()}
    for creature in table.creatures.values():
        creature.tracks = dict(sorted(creature.tracks.items()))
    rows = [repr(one) for one in (*table.creatures.values(), *table.countdowns.values())]
    table.creatures = table.countdowns = {}
    return [re.sub(r"'(\d+\.\d+)'", lambda id: names.get(id[1], "gone"), row) for row in [*rows, repr(table)]]


def differences(seed):
    """How the two tables differ, or None if the corrected game cannot be typed in the words that it has."""
    corrected = random_game(seed)
    try:
        fresh = retyped(corrected)
    except CannotRetype:
        return None
    ours, theirs = by_names(corrected.head), by_names(fresh.head)
    return [row for row in (*ours, *theirs) if row not in ours or row not in theirs]
