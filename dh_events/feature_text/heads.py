"""What a sentence opens with: a limit, the outcome that it depends on, or a trigger."""

import re
from typing import NamedTuple

from dh_events.events.effects import Gate, Trigger
from dh_events.feature_text.grammar import CONDITION, NUMBER, RANGE, TRAIT, amount_of, pattern
from dh_events.feature_text.sentences import changes_a_number

FILLER = pattern(r"(?:Additionally|Then|Also|When SELF do|Otherwise|Immediately),? ")
LIMIT = pattern(
    r"(?P<times>once|twice|(?:three|four|\d) times) per (?P<per>scene|session|long rest|(?:short )?rest|day)"
    r"(?P<on_success>,? on a success)?,? "
)
_OUTCOMES = {
    r"On a success with Hope,": Gate.SUCCESS_WITH_HOPE,
    (
        r"On (?:a|the target's) (?:success|hit)(?: against any targets)?,|If "
        r"(?:it|the attack) (?:hits|succeeds),"
    ): Gate.SUCCESS,
    r"On (?:a|the target's) (?:failure|miss),": Gate.FAILURE,
    r"If (?:they|SELF) succeeds? against more than one target,": Gate.SEVERAL,
    r"If (?:the|a) target marks (?:any )?HP(?: from this attack)?,": Gate.WOUNDED,
    (
        r"If (?:they|(?:a|the) (?:target|PC)|SELF) "
        r"(?:can't|cannot|is not able to) (?:mark|lose|clear) an? [\w ]+,"
    ): Gate.UNABLE,
    r"For each (?:target|PC) (?:who|that) fail(?:s|ed)[\w ]*,": Gate.FAILED,
}
# These are the sentence's subject as well.
_THOSE_WHO = {
    r"(?:Targets|PCs) (?:SELF|they) succeed(?:s|ed)? against": Gate.SUCCESS,
    r"(?:Targets|Those|PCs|A target) (?:who|that) fails?": Gate.FAILED,
    r"(?:Targets|Those|PCs|A target) (?:who|that) succeeds?": Gate.SAVED,
    r"A target who marks HP from this attack": Gate.WOUNDED,
}
OUTCOMES = [(pattern(said + " "), gate, said in _THOSE_WHO) for said, gate in (_OUTCOMES | _THOSE_WHO).items()]
RESULT = pattern(r"(?:On a (?:result of )?|If any roll a )(?P<face>\d+)(?: or (?P<way>higher|lower))?, ")
WHILE = pattern(
    rf"While (?:(?:they|SELF|a target|the target) (?:are|is) )?(?P<name>{CONDITION})"
    rf"(?: and {CONDITION})?(?: in this way)?, "
)

_CONDITIONAL = pattern(
    r"(?:At \w+, or )?(?P<head>(?:When(?:ever)?|Immediately after|After|Before|If|While"
    r"|Each time|Every time|Any time|During|At the"
    r"|Until|The first time|On a (?:successful|failed)|On SELF's next)\b(?:[^,(]|\([^)]*\)|, (?=\w+, |or \w+ ))*), "
)
_AS_SUBJECT = pattern(
    r"(?P<head>(?:Targets|A target|A PC|A creature) who (?:[^,]*?)) "
    r"(?=must |are |is |has |loses? |take[s ](?!a rest)|automatically )"
    r"|(?P<next>The next PC to [^,]*?) (?=can )"
)
# Such as `…, and all creatures who move through it take…`, which may happen long after the feature's use.
_HAZARD = pattern(
    r"(?:.*, (?:and )?)(?P<head>(?:(?:all|an?) creatures?|anything)\b[^,]*? (?:who|that) "
    r"(?:\w+ )?(?:move|pass|enter)[^,]*?) (?=must |takes? )"
)
_AN_ATTACK = r"(?: (?:from|by) (?:an|the|their|SELF's)(?: standard)? attacks?(?: by SELF)?)"
_A_TARGET = r"(?: (?:against|to|on) (?:a|an|the) (?:target|adversary|creature|enemy|PC))?"
_DAMAGE = r"(?:(?:Minor|Major|Severe|or greater|physical|magic|any|incoming) )*damage"
_MARKS = rf"marks? (?:{NUMBER}(?: or (?:more|fewer))? )?(?:HP|Hit Points?)"
_ROLL = rf"(?:an? )?(?:(?:action|{TRAIT}|Spellcast) )?roll"
_ROLLS = (
    rf"(?:(?:makes?|attempts?) {_ROLL}|(?:fails?|succeeds?)(?: (?:on )?{_ROLL})?(?: with (?:Hope|Fear))?"
    r"|rolls? (?:a (?:failure|success)(?: with (?:Hope|Fear))?|with (?:Hope|Fear)))"
)
_TRIGGERS = {
    r"SELF (?:is|are) (?:defeated|destroyed)|SELF (?:would )?marks? (?:their|SELF's) last (?:HP|Hit Point)|SELF dies"
    r"|SELF would make a death move": Trigger.FALLS,
    r"SELF (?:would )?marks? (?:an|SELF's last) Armor Slot(?: to reduce incoming damage)?": Trigger.MARKS_ARMOR,
    rf"(?:SELF|they) (?:would )?(?:takes? {_DAMAGE}|{_MARKS}"
    rf"(?: from {_DAMAGE})?){_AN_ATTACK}?(?: without marking an Armor Slot)?"
    rf"|(?:a creature|an adversary)(?: {RANGE})? (?:would )?deals? damage to SELF": Trigger.HURT,
    rf"an (?:ally|allied \w+)(?: {RANGE})? (?:would )?(?:takes? {_DAMAGE}|{_MARKS})": Trigger.ALLY_HURT,
    rf"(?:another adversary|an ally)(?: {RANGE})? deals damage{_A_TARGET}": Trigger.ALLY_HITS,
    r"an (?:ally|adversary) (?:dies|is defeated)": Trigger.ALLY_FALLS,
    r"SELF deals? enough damage to defeat an? \w+": Trigger.DEFEATS,
    rf"a (?:successful )?attack (?:made )?against SELF(?: {RANGE})?(?: fails)?"
    r"|an attack (?:made )?against SELF[\w ]*? fails"
    r"|SELF (?:is|are) (?:attacked|hit|targeted (?:by|for) an attack)|(?:an adversary|a creature) (?:attacks|makes an? "
    r"(?:successful )?attack against) SELF": Trigger.ATTACKED,
    r"a failed attack|SELF fails? (?:on )?an attack(?: against them)?|SELF misses": Trigger.MISSES,
    r"(?:a successful|next successful|SELF makes? a successful|SELF "
    r"(?:critically )?succeeds? on an?|SELF successfully makes? an?)"
    rf"(?: standard| weapon)? attack(?: with (?:a|SELF's) weapon)?{_A_TARGET}"
    rf"|SELF deals? {_DAMAGE}(?: to them)?{_A_TARGET}"
    rf"|(?:(?:a|an) (?:target|PC) |Targets |A target )(?:who )?(?:{_MARKS}{_AN_ATTACK}|takes? damage from SELF)"
    rf"|a target SELF attacks|SELF successfully attack"
    rf"|(?:SELF's attack causes|SELF cause) an? (?:target|adversary) to {_MARKS}|rolling damage for SELF's attack"
    r"|SELF makes? an? (?:standard )?attack(?: roll)?|SELF roll SELF's damage dice": Trigger.HITS,
    rf"SELF {_ROLLS}": Trigger.ROLLS,
    rf"(?:an? (?:PC|creature|ally)|they|that target)(?: {RANGE})? (?:who )?{_ROLLS}": Trigger.PC_ROLLS,
    r"SELF is (?:in the spotlight|spotlighted)(?: for the first time)?|GM spotlight SELF": Trigger.SPOTLIGHT,
    r"it triggers": Trigger.COUNTDOWN,
    r"beginning of (?:a|each) session": Trigger.SESSION,
    r"(?:SELF take )?a (?:long |short )?rest|downtime": Trigger.REST,
}
_TRIGGER_PATTERNS = [(pattern(rf"(?<!of )\b(?:{said})\b"), trigger) for said, trigger in _TRIGGERS.items()]
_OPENING = pattern(
    r"^(?:When(?:ever)?|After|Before|If|Each time|Every time|Any time|During|At the|On)\b|\bfor the first time"
)
# A bullet for one outcome of somebody's roll.
_LABELLED = pattern(
    r"(?P<head>Critical Success|(?:Success|Failure) with \w+|Any Failure|On a (?:success|failure)|Details): "
)
_ALWAYS_SO = pattern(r"While SELF are wearing armor")
_WORDS = {
    r"physical": "phy",
    r"magic": "mag",
    r"standard|weapon attack|with (?:a|SELF's) weapon": "standard",
    r"critically": "crit",
    r"with Fear": "fear",
    r"with Hope": "hope",
    r"without marking": "no armor",
    r"long rest": "long",
    r"short rest": "short",
    r"\ba PC\b": "pc",
    **{rf"{trait} roll": trait for trait in (*TRAIT.split("|"), "spellcast")},
}
_SEVERITIES = {"minor": 1, "major": 2, "severe": 3}


class Head(NamedTuple):
    """A trigger, as a clause holds it. `is_about_self` says whom a `they` after it stands for."""

    trigger: Trigger
    only: tuple[str, ...] = ()
    least: int = 0
    most: int | None = None
    needs: str = ""
    is_about_self: bool = False
    is_before: bool = False


def take_trigger(words: str) -> tuple[Head, str] | None:
    """The trigger that a sentence opens with, and the rest of it."""
    match = _LABELLED.match(words)
    if match:
        return Head(Trigger.TOLD, needs=match["head"]), re.sub("^(?=Mark )", "they ", words[match.end() :])
    match = _HAZARD.match(words)
    if match and not changes_a_number(words[: match.start("head")]):
        return Head(Trigger.TOLD, needs=match["head"]), f"they {words[match.end() :]}"
    match = _CONDITIONAL.match(words)
    if match:
        head, rest = head_for(match["head"]), words[match.end() :]
        second = _CONDITIONAL.match(rest)
        if second:
            return head._replace(needs=words[: match.end() + second.end()]), rest[second.end() :]
        return head, rest
    match = _AS_SUBJECT.match(words)
    return (head_for(match["head"] or match["next"]), f"they {words[match.end() :]}") if match else None


def head_for(words: str) -> Head:
    """What these words wait for. Any that the engine cannot judge make it an offer."""
    is_about_self = bool(re.match(r"(?:\w+ ){1,2}SELF\b(?!'s attack causes| cause| deal)", words))
    is_before = words.casefold().startswith("before") and "rolling damage" not in words
    if _ALWAYS_SO.fullmatch(words):
        return Head(Trigger.ALWAYS, is_about_self=True)
    if not words.casefold().startswith(("while", "until")):
        for said, trigger in _TRIGGER_PATTERNS:
            match = said.search(words)
            if match:
                rest = _OPENING.sub("", words[: match.start()] + words[match.end() :]).strip()
                is_judged = rest or re.search(r"range|last Armor|allied", match[0], re.IGNORECASE)
                head = Head(trigger, needs=words if is_judged else "", is_about_self=is_about_self, is_before=is_before)
                return _narrowed(head, match[0])
    return Head(Trigger.TOLD, needs=words, is_about_self=is_about_self, is_before=is_before)


def _narrowed(head: Head, words: str) -> Head:
    only = [word for said, word in _WORDS.items() if re.search(said, words, re.IGNORECASE)]
    lower = words.casefold()
    if head.trigger in (Trigger.ATTACKED, Trigger.ROLLS, Trigger.PC_ROLLS):
        only += ["failure"] if "fail" in lower else ["success"] if re.search("succe|hit", lower) else []
    if head.trigger not in (Trigger.HURT, Trigger.ALLY_HURT, Trigger.HITS):
        return head._replace(only=tuple(only))
    only += ["attack"] if "attack" in lower else []
    only += ["damage"] if "deal" in lower and head.trigger == Trigger.HITS else []
    least, most = 0, None
    marks = re.search(rf"marks? (?:({NUMBER})(?: or (more|fewer))? )?(?:hp|hit point)", lower)
    severity = re.search(r"minor|major|severe", lower)
    if marks and "d" not in amount_of(marks[1]):
        count = int(amount_of(marks[1]))
        least, most = (1, count) if marks[2] == "fewer" else (count, None)
    elif severity:
        least = _SEVERITIES[severity[0]]
        most = least if least == 1 and "or greater" not in lower else None
    elif "takes damage from" in lower:
        only.append("damage")
    return head._replace(only=tuple(only), least=least, most=most)
