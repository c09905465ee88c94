"""Enough English verbs to tell "leaps the gap" from "sparks fly", and to turn it into "tries to leap the gap".

Nothing here decides what happened. It only chooses how the GM's words are joined to ours.
"""

import re
from typing import NamedTuple

# Each is its base, and then its past where that is not regular.
_IRREGULAR = """
    be:was bear:bore beat:beat become:became begin:began bend:bent bind:bound bite:bit bleed:bled blow:blew break:broke
    bring:brought build:built burst:burst buy:bought cast:cast catch:caught choose:chose cling:clung come:came
    creep:crept cut:cut deal:dealt dig:dug dive:dove do:did draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed
    feel:felt fight:fought find:found flee:fled fling:flung fly:flew forget:forgot freeze:froze get:got give:gave
    go:went grow:grew hang:hung have:had hear:heard hide:hid hit:hit hold:held keep:kept kneel:knelt know:knew lay:laid
    lead:led leap:leapt leave:left lend:lent let:let light:lit lose:lost make:made meet:met pay:paid put:put read:read
    ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook
    shoot:shot shut:shut sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid sneak:snuck speak:spoke
    spend:spent spin:spun split:split spring:sprang stand:stood steal:stole stick:stuck strike:struck swear:swore
    sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought throw:threw
    thrust:thrust understand:understood wake:woke wear:wore weave:wove weep:wept win:won write:wrote
"""
_REGULAR = """
    accept accuse admit agree aim answer appear approach argue arrive ask assure attack attempt balance bandage banish
    bargain bash beg believe blast block bluff boast botch brace breathe bribe burn bury call calm carry carve challenge
    charge charm chase check circle claim clamber clear cleave climb close coax collapse comfort command confess
    confront conjure consult convince copy count cover crash crawl cross crouch crush dance decide decipher defend
    deflect demand deny destroy die disable disappear disarm discover disguise dispel distract dodge drag drop duck
    escape examine explain explore fail finish fire fix flatter flip follow fool force forge free fumble gather grab
    grapple greet guess hack haggle hand haul heal help hesitate hurl hurry identify ignore impress inspect insult
    interrogate intimidate investigate jam jump kick kill knock land laugh learn lever lie lift listen lock look loose
    lunge lure manage mend miss move need negotiate notice offer open order owe panic parry pass peer persuade pick
    pierce pin plant play plead plunge pocket pour pray press pretend promise pry pull punch push question raise rally
    reach realise realize reassure recall recognise recognize refuse remember repair rescue resist retreat return reveal
    rip roar roll rush save scale scan scout scramble scream search seize sense shatter shield shout shove show shrug
    skewer slam slash slice slip smash smile snap snatch sniff soothe spot sprint squeeze stab stagger stall stare start
    stay steady steer step stop struggle study stumble succeed summon surrender swallow tackle talk taunt threaten tie
    topple toss touch trace track trade translate trick trip try tumble turn unleash unlock untie use vanish vault wade
    wait walk want warn watch whisper wrench wrestle yank yield
"""
_PASTS = {past: base for base, past in (pair.split(":") for pair in _IRREGULAR.split())}
_BASES = {*_PASTS.values(), *_REGULAR.split()}
_ODD_PRESENTS = {"is": "be", "has": "have"}
_MODALS = ("can", "cannot", "can't", "could", "couldn't", "will", "won't", "doesn't", "didn't", "must")
_ADVERB = re.compile(r"(?!(?:ally|rally|family|belly|lily|holy|only)\b)[a-z]{3,}ly|almost|just|still|then|never", re.I)
_LITTLE_WORD = re.compile(
    r"an?|the|its?|his|her|him|their|them|one|two|three|both|each|every\w*|some\w*|no|all|for|to|at|in|into|on|onto"
    r"|off|up|down|out|over|under|through|across|along|around|behind|between|past|with|from|by|back|away|and|but|after"
    r"|against|towards?|forward|aside|what|who|why|how|that|if|\w+sel(?:f|ves)|\w{3,}ly|[A-Z].*|"
)
_NOT_VERBS = ("this", "his", "its", "as", "us", "yes", "thus", "perhaps", "sometimes", "towards", "across", "red")
# Before one of these, even a word that could be a verb is a subject: "fires spread", "locks are rusted".
_OF_A_PLURAL = frozenset(
    ["are", "were", "have", "of", "fly", "spread", "echo", "ring", "rise", "fall", "appear", "arrive", "come", "go"]
)
_WORD = re.compile(r"\s*([\w'’-]*)")
_JOINTS = re.compile(r"(,? and then |,? and |,? then |, )")


class Predicate(NamedTuple):
    """A fragment that reads on from a name. `verb` is its first verb as written, and `base` that verb's plain form."""

    adverb: str
    verb: str
    base: str
    rest: str

    @property
    def text(self) -> str:
        """The fragment, with no capital."""
        return f"{self.adverb}{self.verb}{self.rest}"

    @property
    def is_past(self) -> bool:
        """Whether it is in the past tense."""
        return not self.verb.endswith("s") and self.verb not in _MODALS

    def parts(self) -> list[tuple[str, "Predicate | str"]]:
        """The deeds that it lists, each after its joint, as in "leaps the gap and grabs the rope"."""
        first, *others = _JOINTS.split(self.rest)
        parts: list[tuple[str, Predicate | str]] = [("", self._replace(rest=first))]
        for joint, words in zip(others[::2], others[1::2], strict=True):
            more = predicate_of(words) if words[:1].islower() else None
            parts.append((joint, more if more and more.base in _BASES and more.is_past == self.is_past else words))
        return parts

    @property
    def plain(self) -> str:
        """Its words as they would follow "to"."""
        return "".join(
            joint + (part if isinstance(part, str) else f"{part.adverb}{part.base}{part.rest}")
            for joint, part in self.parts()
        )

    @property
    def plural(self) -> str:
        """Its words as they would follow "they"."""
        if self.base == "be":
            return f"{self.adverb}{'were' if self.is_past else 'are'}{self.rest}"
        return self.text if self.is_past else self.plain


def predicate_of(fragment: str) -> Predicate | None:
    """The fragment as a predicate, if it reads on from a name: "leaps the gap" does, "the bridge burns" does not."""
    word, rest = _first_word(fragment)
    adverb = ""
    if _ADVERB.fullmatch(word):
        adverb = f"{word.lower()} "
        word, rest = _first_word(rest)
    verb = word.lower().replace("’", "'")
    following = _first_word(rest)[0]
    base = verb if verb in _MODALS else _known_base(verb)
    if base:
        is_a_title = word[0].isupper() and following[:1].isupper() and not verb.endswith("s")
        return None if following in _OF_A_PLURAL or is_a_title else Predicate(adverb, verb, base, rest)
    # A capital may mean a name, so only a verb that is known may have one.
    has_its_form = re.fullmatch(r"[a-z-]+[^su]s|[a-z-]+ed|[a-z-]+sses", word) and verb not in _NOT_VERBS
    if has_its_form and _LITTLE_WORD.fullmatch(following):
        return Predicate(adverb, verb, _guessed_base(verb), rest)
    return None


def is_plain_verb(word: str) -> bool:
    """Whether this is a verb with no ending, as in "pick the lock"."""
    return word.lower() in _BASES


def _first_word(text: str) -> tuple[str, str]:
    match = _WORD.match(text)
    return (match[1], text[match.end() :]) if match else ("", text)


def _known_base(verb: str) -> str | None:
    guesses = [_ODD_PRESENTS.get(verb, ""), _PASTS.get(verb, "")]
    if verb.endswith("s") and not verb.endswith("ss"):
        guesses += [verb[:-1], verb.removesuffix("es"), f"{verb[:-3]}y" if verb.endswith("ies") else ""]
    if verb.endswith("ed"):
        guesses += [verb[:-1], verb[:-2], verb[:-3] if verb[-4:-3] == verb[-3:-2] else ""]
        guesses.append(f"{verb[:-3]}y" if verb.endswith("ied") else "")
    return next((guess for guess in guesses if guess in _BASES), None)


def _guessed_base(verb: str) -> str:
    """The plain form of a verb that is not listed. A past tense does not show it, so there it is left empty."""
    if verb.endswith("ed"):
        return ""
    if verb.endswith("ies"):
        return f"{verb[:-3]}y"
    return verb[:-2] if verb.endswith(("sses", "shes", "ches", "xes", "zzes")) else verb[:-1]
