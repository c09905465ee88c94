"""Turns names and the GM's fragments into sentences. It never guesses a pronoun."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dh_events.language.names import listed
from dh_projections.lens import Lens
from dh_projections.narration.words import capital
from dh_projections.sessions import Step

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TITLED = re.compile(
    r"(the|an?|sir|dame|lord|lady|mother|father|brother|sister|old|king|queen|captain|dr\.?) |.* the ", re.I
)
_PLURALS = (
    (r"(?<=ol|el|ar)f$|(?<=ni)fe$|(?<=thie)f$", "ves"), (r"(?<=[^aeiou])y$", "ies"), (r"(?<!sha)(?<!hu)man$", "men"),
    (r"(?<=ss|ch|sh|us)$|(?<=[xz])$", "es"), (r"(?<=s)$|(?<=dead)$|(?<=folk)$", ""), (r"$", "s"),
)  # fmt: skip
# A fragment takes its actor as subject when it opens with one of these verbs, or with a verb's form and a little word.
_VERBS = re.compile(
    r"(casts|calls|draws|fires|finds|gets|gives|goes|has|is|holds|hurls|keeps|makes|owes|plays|pulls|puts|reads|says"
    r"|sees|sends|sets|takes|tells|throws|tries|uses|wants|knows|needs|was|had|took|threw|found|made|held|drew|got"
    r"|ran|went|swung|struck|shot|leapt|fell|caught|broke|cut|hit|saw|told|gave|sang|spoke|swam|can|cannot|will"
    r"|barely|almost|nearly|finally|just|still|then|never)\b"
)
_VERB_FORM = re.compile(
    r"(?!(this|his|its|as|us|yes|thus|perhaps|sometimes|towards|across|red)\b)[a-z-]+(s|ed)"
    r"($|[,.;!]| (an?|the|it|its|his|her|him|their|them|one|two|three|both|each|every|some|no|all|for|to|at|in|into|on"
    r"|onto|off|up|down|out|over|under|through|across|along|around|behind|between|past|with|from|by|back|away|and|but"
    r"|after|against|toward|towards|forward|open|free|what|who|why|how|that|if|\w+self|\w{3,}ly|[A-Z]\w*)\b)"
)


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def amount_of(number: int, noun: str) -> str:
    return f"{number_word(number)} {noun if number == 1 else plural(noun)}"


def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    pattern, ending = next(rule for rule in _PLURALS if re.search(rule[0], head, re.I))
    return re.sub(pattern, ending, head, count=1, flags=re.I) + of + tail


def sentence(text: str, may_ask: bool = False) -> str:
    asks = may_ask and re.match(r"(who|what|why|where|when|how|which|is|are|will|did|does|can)\b", text, re.I)
    text = capital(text.strip().rstrip(",;"))
    return text if re.search(r"[.!?…。！？][\"'”’)]*$", text) else text + ("?" if asks else ".")


def is_predicate(fragment: str) -> bool:
    """Whether it reads on from a name, as "leaps the gap" does and "the bridge burns" does not."""
    return bool(_VERBS.match(fragment) or _VERB_FORM.match(fragment))


class Cast:
    """Calls foes what the GM calls them: "the Warden", "Mother Vell", "three Eels"."""

    def __init__(self, steps: Sequence[Step], lens: Lens) -> None:
        self.lens = lens
        self._text = "\n".join(lens.story(*step) for step in steps)
        self._people = {npc.name for step in steps[-1:] for npc in step.after.npcs.values() if not npc.secret}
        self._known: dict[str, str] = {}

    def one(self, id: str | None, step: Step) -> str:
        return self.several([id or ""], step)

    def several(self, ids: Iterable[str], *steps: Step) -> str:
        tables = [table for step in steps for table in (step.before, step.after)]
        counts: Counter[tuple[str, bool]] = Counter()
        for id in dict.fromkeys(ids):
            name = self.lens.name(id, *tables)
            foe = next((found for table in tables if (found := table.creatures.get(id)) and found.block), None)
            if foe and foe.block and re.fullmatch(re.escape(foe.block) + r" ?\d+", name):
                counts[foe.block, True] += 1
            else:
                counts[self._definite(name) if foe else name, False] += 1
        return listed(self._some(name, count) if copy else name for (name, copy), count in counts.items())

    def _some(self, block: str, count: int) -> str:
        if not block.isascii():
            return block if count == 1 else f"{block} ({number_word(count)} of them)"
        return amount_of(count, block) if count > 1 else f"{'an' if block[0] in 'AEIOUaeiou' else 'a'} {block}"

    def _definite(self, name: str) -> str:
        if name not in self._known:
            mentions = re.findall(rf"(\bthe |\ban? )?\b{re.escape(name)}\b", self._text, re.I)
            proper = (
                name in self._people or _TITLED.match(name) or not name.isascii() or (mentions and not any(mentions))
            )
            self._known[name] = name if proper else f"the {name}"
        return self._known[name]
