"""The words that a table uses, each under the one word that frames know it by. A new synonym is one entry here.

Each line is `word: synonym, synonym`. A word may stand under several. Verbs are listed bare, and every tense is made
from that. Words in capitals are classes, which say what may be left unread: see `leftovers`.
"""

from collections import defaultdict
from collections.abc import Iterator

from dh_events.language.speech.tokens import tokens_of

# Verbs that always speak of the game. A sentence that leaves one unread is not taken.
_GAME_VERBS = """
roll: roll, role
reroll: reroll, re roll, roll again
react: react, save
attack: try to hit, attempt to hit, attack, atk, att, attk, counterattack
hit: hit, connect
miss: miss, whiff, go wide, fall short, glance off
succeed: succeed, succ
fail: fail, flub, botch, fumble
crit: crit, critically succeed, critically hit
deal: deal, inflict
mark: mark, mark off, mark down, tick off, check off, cross off
gain: gain
lose: lose
spend: spend, expend
clear: clear, clr, unmark, erase
heal: heal, patch up, cure, mend, repair
regain: regain, recover, restore, get back, gain back
help: help, assist, aid, help out, lend a hand
tagteam: tag team, tagteam, team up
die: die, perish, drop dead, bite the dust
kill: kill, slay, defeat, finish off, destroy
tick: tick, tick down, count down, countdown down
spotlight: spotlight, spot light, spotl
cast: cast
levelup: level up, lvl up, levelup, gain a level, go up a level
undo: undo, scratch, revert, cancel, delete, take back, disregard
redo: redo
rename: rename
activate: activate
"""

# Verbs that are also plain English, and so may stand in story text.
_EVERYDAY_VERBS = """
strike: shoot, stab, slash, swing, strike, fire, blast, smash, bash, punch, kick, claw, bite, charge, lunge, swipe, slam
strike: zap, club, whack, hack, cleave, go for, go after, slice, target, smack, clobber, maul, cut, stomp, gore, pummel
strike: thwack, skewer, crush, snipe, jab, chop, lash out, loose, knife, shank, wallop, nail, clip, graze
strike: batter, hammer, hurl, fling
gain: earn, bank, award, generate
get: get, receive, pick up, grab, collect, score, come up
take: take, suffer, eat
give: give, grant, hand, toss
add: add, put, plus
use: throw up, put up, draw on, lean on, rely on, tap into, use, utilize, utilise, apply, invoke, activate, trigger
use: pop, unleash
pay: pay, burn, cost, blow
find: find, loot, pocket, discover, steal, win
make: make
do: do
land: land
pass: pass, beat, make it, do it, pull it off, manage it, nail it
dodge: dodge, evade
remove: remove, rm, take off, take away, get rid of, subtract, deduct
drop: drop
fall: fall
fix: fix
reduce: reduce, lower, decrease
raise: raise, increase, bump, rise
advance: advance, progress, move
go: go
set: set, reset, change
become: become, turn
start: start, begin, open, kick off, commence, initiate, create, launch, break out
end: end, finish, close, wrap, wrap up, conclude, stop, expire, wear off
flee: run for the hills, turn tail, leg it, scatter, withdraw
flee: flee, run away, run off, retreat, escape, surrender, run for it, take flight, bolt, give up, yield
leave: leave, exit, depart
arrive: come, reinforce
arrive: arrive, appear, show up, join, enter, emerge, turn up, spawn, summon, come in, burst in, run in, rush in
hide: hide
restrain: restrain
free: break free, get free, break loose, shake off, wriggle free, slip free, break out of, free, shrug off
seize: seize, interrupt, steal, take over
prepare: prepare, prep
tend: tend, bandage, treat
work: work on
lead: lead
avoid: avoid, cheat
risk: risk it all, risk it, risk everything
shield: jump in front, step in front, dive in front
shield: step in, intercept, jump in, take the hit, take the blow, take the damage, tank the hit, take that hit
soak: soak, absorb, block
need: need
try: try, attempt
mean: mean
come: come
call: call
bribe: bribe, tip, buy, purchase, rent, hire
patch: patch
knock: knock
redirect: redirect
return: return, come back, rejoin
run: run
throw: throw, hurl, sling
"""

_GAME_WORDS = """
hope: hope, hopes
fear: fear, fears
hp: hp, hps, h p, hit point, hit points, hitpoint, hitpoints, health
stress: stress, stresses
armor: armor, armour, armors
scar: scar, scars
handfuls: handful, handfuls
gold: gold, gp
damage: damage, dmg, damages, dmge
direct: direct
crit: two ones, two twos, two threes, two fours, two fives, two sixes, two sevens, two eights, two nines, two tens
crit: two elevens, two twelves
crit: doubles, double ones, double twos, double threes, double fours, double fives, double sixes, double sevens
crit: double eights, double nines, double tens, double elevens, double twelves
crit: critical, critical success, crit success, critical hit, crit hit
succeed: success, successful, successfully, succes
fail: no good, no luck, no dice, failure, unsuccessful
react: reaction, saving throw
evasion: evasion, ev, eva
thresholds: thresholds, threshold, thresh, thr
proficiency: proficiency, prof
difficulty: difficulty, dc, diff, dif
adv: advantage, adv
dis: disadvantage, dis, disadv, disad
experience: experience, exp, xp
countdown: countdown, clock, timer, cd, countdowns
nat: nat, natural
temporary: temporary, temporarily, temp
spellcast: spellcast, spellcasting, spell cast
blaze: blaze of glory
die: dead, ded
group: group action, group roll, group check
"""

_EVERYDAY_WORDS = """
TRAIT: agility, agi, strength, str, finesse, fin, instinct, inst, ins, presence, pres, pre, knowledge, know, kno
mag: magic, mag, magical, arcane
phy: physical, phy, phys
bags: bag, bags
chests: chest, chests
coins: coin, coins
token: token, tokens
wounds: wound, wounds
AILMENT: poisoned, stunned, prone, blinded, deafened, frightened, charmed, paralyzed, paralysed, asleep, dazed, cursed
AILMENT: on fire, ignited, entranced, enraptured, cloaked, bleeding, slowed, frozen, silenced, invisible, rooted
CALLING: bard, druid, guardian, ranger, rogue, seraph, sorcerer, warrior, wizard, clank, drakona, dwarf, elf, faerie
CALLING: faun, firbolg, fungril, galapa, giant, goblin, halfling, human, infernis, katari, orc, ribbet, simiah
HAZARD: trap, traps, fire, flames, fall, explosion, blast, poison, acid, rocks, rubble, debris, lava, spikes, spell
HAZARD: blade, sword, axe, arrow, bolt, dagger, blow, fireball, lightning, collapse, avalanche, boulder, current, cold
potion: health potion, healing potion, stamina potion, minor health potion, major health potion, minor stamina potion
check: check, test
vs: vs, v, versus, against, ->, -->, =>, >, →
gm: gm, dm, game master, gamemaster
players: players, pcs, party, heroes
turn: turn
scene: scene
session: session, sesh, sess
fight: fight, combat, battle, encounter
rest: rest, rests, rested, resting
foe: foe, enemy, adversary, monster, foes, enemies, adversaries, monsters
pc: pc, character, player, hero, player character
makeit: make it
called: called, named, name, titled, entitled
new: new
all: all, every
full: full, max, maximum, fully
left: left, remaining
anymore: anymore, any more, any longer
over: over, done, finished, complete, completed
away: away, absent
last: last, latest, previous, prior, most recent
sorry: misheard, i misheard, misspoke, typo, actually, sorry, oops, whoops, oop, woops, correction, my bad, my mistake
sorry: wait, hang on, hold on, no wait
should: should have, should be, should have been, should've been, shoulda been, was meant to be, was supposed to be
nevermind: never mind, nevermind, nvm, forget that, forget it, ignore that, strike that, take that back, take it back
nevermind: back up, rewind
"""

# Words that hold a sentence together, and add nothing that a rule needs.
_SMALL_WORDS = """
with: with, w, w/
and: and, &, +, as well as, along with, and also
then: then, so, and then, and so, but, after that, meanwhile, next
is: comes to, came to, adds up to, totals
GLUE: comes to, came to, adds up to, totals, from now on
is: is, are, am, was, were, 's, 're, 'm, be, been, being, =, equals
has: has, have, had, 've, having
to: to, onto, into
for: for, toward, towards
a: a, an
more: more, another, extra, additional, further
each: each, both, apiece
own: his, her, their, its, my, our, your, own
self: himself, herself, themself, themselves, itself, myself, ourselves
that: that, this, it
,: comma, period, full stop, ;, ., !, -, --, —, (, ), [, ], :, …, |, /
SMALL: at, on, by, from, in, as, up, down, off, out, back, that, this, it, total, there, here, time, over
GLUE: the, a, an, of, with, w, w/, his, her, their, its, my, our, your, own, just, also, now, 's, is, are, am, was, were
GLUE: 're, 'm, be, been, has, have, had, 've, ok, okay, alright, all right, well, um, uh, oh, please, pls
GLUE: yeah, yep, yes, poor, looks like, at last, at long last, by the way, btw, good news, bad news, you know what
GLUE: i'm afraid, all told, in total, oh no, oh dear, uh oh, decides to, decided to, chooses to, chose to, opts to
GLUE: gets to, got to, manages to, managed to, unfortunately, sadly, luckily, thankfully, somehow, easily, narrowly
GLUE: i forgot, forgot to say, for downtime, during downtime, for her downtime move, for his downtime move
GLUE: combined, altogether, suddenly, instantly, indeed, still, aw, ah, er, hmm, yikes, yay, woo, boom, lol, damn
GLUE: alas, with us, of course
GLUE: point, points, pts, pt, slot, slots, box, boxes, token, tokens, worth, more, another, extra, additional, further
GLUE: each, both, apiece, must, has to, have to, had to, finally, barely, only, let's, lets, whole, currently, already
GLUE: himself, herself, themself, themselves, itself, myself, ourselves, big, solid, whopping, nice, ouch, oof, wow, ooh
GLUE: right, cool, great, good, anyway, hey, quickly, immediately, promptly, officially, really, totally, flat, single
LINK: to, as, while, from, and, because, after, for, in, on, with, w, at, by, then, so, but, into, onto, before, through
LINK: across, over, under, off, out, down, up, against, behind, due, thanks, like, around, past, near, during, toward
"""

# Words that stop a reading, unless a frame has a use for them.
_STOPPING_WORDS = """
nolonger: no longer, not any longer
not: not, isn't, aren't, wasn't, weren't, isnt, arent, wasnt, ain't, instead of, rather than
doesnt: doesn't, doesnt, didn't, didnt, does not, did not, don't, dont, do not
NEGATION: no, not, never, nobody, no one, noone, none, nothing, neither, nor, without, w/o, almost, nearly, no longer
NEGATION: isn't, aren't, wasn't, weren't, isnt, arent, wasnt, ain't, doesn't, doesnt, didn't, didnt, does not, did not
NEGATION: don't, dont, do not, won't, wont, can't, cant, cannot, couldn't, hasn't, haven't, hadn't, wouldn't, shouldn't
NEGATION: refuses, refused, declines, pretends, pretended, kidding, joking, jk
SUPPOSITION: if, unless, whenever, when, would, could, should, might, may, maybe, perhaps, probably, possibly, can
SUPPOSITION: suppose, supposing, imagine, assuming, will, 'll, 'd, going to, gonna, about to, wants, want, wanna, plans
SUPPOSITION: planning, thinking, think, guess, considering, whether, until, once, in case, hopefully, otherwise, shall
SUPPOSITION: needs to roll, need to roll, needs to hit, needs to beat, needs to get, has to beat
SUPPOSITION: say, hypothetically, usually, always, every time, each time, threatens, hoping, wish, wishes, either
ANOTHER_DAY: yesterday, tomorrow, last session, last week, last time, last night, next session, next week, next time
ANOTHER_DAY: earlier, later, previously, ago, next turn, next round, next scene, soon, eventually, last game
QUESTION: ?, how, what, why, which, who, whose
LOOSE: some, few, several, too, lots, a lot, most, less, major, minor, severe, half
VAGUE: or, some, few, several, half, halved, twice, double, doubled, same, too, instead, except, again, likewise, ditto
VAGUE: so does, so do, so is, so did, as well, ish, roughly, approximately, lots, a lot, someone, somebody, others, else
VAGUE: most, times, minus, less, resists, resisted, severe, major, minor, instead of, rather than, ~, <
"""

_IRREGULAR = """
bite: bit, bitten
beat: beaten
become: became
begin: began, begun
blow: blew, blown
break: broke, broken
burn: burnt
come: came
deal: dealt
do: did, done
eat: ate
fall: fell, fallen
find: found
flee: fled
get: got, gotten
give: gave, given
go: went, gone
hide: hid
lead: led
leave: left
lend: lent
lose: lost
make: made
mean: meant
pay: paid
rise: rose, risen
run: ran
shake: shook
shoot: shot
slay: slew, slain
sling: slung
spend: spent
spotlight: spotlit
steal: stole, stolen
strike: struck
swing: swung
take: took, taken
throw: threw, thrown
undo: undid
wear: wore, worn
win: won
die: dying
"""

Phrase = tuple[str, ...]


def _entries(table: str) -> Iterator[tuple[str, list[str]]]:
    for line in table.strip().splitlines():
        word, _, synonyms = line.partition(": ")
        yield word, synonyms.split(", ")


def _tenses(verb: str, irregular: dict[str, list[str]]) -> set[str]:
    """Every form of a verb, and some misspelt ones, which do no harm."""
    stem, doubled = verb.removesuffix("e"), verb + verb[-1]
    forms = {verb, f"{verb}s", f"{stem}ed", f"{stem}ing", f"{verb}ing", f"{doubled}ed", f"{doubled}ing"}
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        forms.add(f"{verb}es")
    if verb.endswith("y"):
        forms |= {f"{verb[:-1]}ies", f"{verb[:-1]}ied"}
    return forms | {*irregular.get(verb, ())}


def _phrases() -> dict[Phrase, frozenset[str]]:
    tags: dict[Phrase, set[str]] = defaultdict(set)
    irregular = dict(_entries(_IRREGULAR))
    for table, classes in ((_GAME_VERBS, {"VERB", "GAME"}), (_EVERYDAY_VERBS, {"VERB", "EVERYDAY"})):
        for word, synonyms in _entries(table):
            for parts in map(str.split, synonyms):
                # In `tag team` and `critically hit`, it is the last word that changes.
                at = len(parts) - 1 if parts[0] in ("tag", "re", "critically", "spot") else 0
                for form in _tenses(parts[at], irregular):
                    tags[(*parts[:at], form, *parts[at + 1 :])] |= {word, *classes}
    others = (
        (_GAME_WORDS, {"GAME"}),
        (_EVERYDAY_WORDS, {"EVERYDAY"}),
        (_SMALL_WORDS, {"SMALL"}),
        (_STOPPING_WORDS, {"STOP"}),
    )
    for table, classes in others:
        for word, synonyms in _entries(table):
            for synonym in (word, *synonyms) if word == "," else synonyms:
                phrase = (synonym,) if synonym.isalpha() else tuple(token.key for token in tokens_of(synonym))
                tags[phrase] |= {word, *classes}
    return {phrase: frozenset(found) for phrase, found in tags.items()}


# What each run of tokens may stand for.
PHRASES = _phrases()
LONGEST_PHRASE = max(map(len, PHRASES))
