"""`fall`: damage from a fall or a collision."""

from dh_events.grammar.phrases import Grammar, bare_number, flag, read, targets
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.rules.harm.damage import Damage
from dh_events.verbs.phrases import damage as damage_phrases
from dh_events.verbs.phrases.shared import some_targets
from dh_events.verbs.rolls.damage import DealDamage
from dh_events.verbs.verb import Verb

_DAMAGE_BY_HEIGHT = {
    "very close": "1d10+3",
    "close": "1d20+5",
    "far": "1d100+15",
    "very far": "1d100+15",
    "collision": "1d20+5",
}


def _very(reader: Reader) -> Slot:
    return Slot("height", f"very {reader.keyword('close', 'far')}")


_TARGETS = targets(*CREATURES)
_GRAMMAR = Grammar(
    keywords={
        **{height.replace(" ", "-"): flag("height", height) for height in _DAMAGE_BY_HEIGHT},
        "very": _very,
        "armor": damage_phrases.KEYWORDS["armor"],
    },
    patterns=[bare_number("face"), _TARGETS],
)


def _read_fall(reader: Reader) -> DealDamage:
    slots = read(reader, _GRAMMAR, first=_TARGETS)
    fallen = some_targets(reader, slots)
    if "height" not in slots:
        reader.missing("`very close`, `close`, `far` or `collision`")
    # From here on it is read as the `damage` line that it stands for.
    slots["damage"] = Damage(formula=_DAMAGE_BY_HEIGHT[slots["height"]])
    if "face" in slots:
        slots["dice"] = (slots["face"],)
    if slots["height"] == "collision":
        slots["direct"] = True
    return DealDamage(fallen, damage_phrases.build(reader, slots, targets=len(fallen)))


FALL = Verb(
    "fall",
    _read_fall,
    "Damage from a fall or a collision, with the die's face or thrown by the engine.",
    examples=("fall rune very close 4", "fall rune collision"),
)
