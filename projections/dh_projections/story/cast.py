"""What creatures are called in a story. No pronoun is ever guessed."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from dh_events.english import number_word
from dh_events.events.ids import Id
from dh_events.grammar.names import listed
from dh_projections.lens import UNSEEN, Lens
from dh_projections.steps import E, Step
from dh_projections.story.prose import amount_of, quoted

# A name that opens with an article or a title, or has an epithet, takes no "the".
_TITLED = re.compile(
    r"(the|an?|sir|dame|lord|lady|mother|father|brother|sister|old|king|queen|captain|dr\.?) |.* the ", re.I
)


class Cast:
    """The creatures of some steps, called what the GM calls them: "the Warden", "Mother Vell", "three Eels"."""

    def __init__(self, steps: Sequence[Step], lens: Lens, turned: Collection[int] = ()) -> None:
        self.lens = lens
        # The actions whose words were written for the other outcome.
        self.turned = turned
        self._stories = "\n".join(lens.story(step) for step in steps)
        npcs = steps[-1].after.npcs if steps else {}
        self._people = {npc.name for npc in npcs.values() if not npc.secret}
        self._proper: dict[str, bool] = {}

    def shown(self, step: Step, kind: type[E]) -> list[E]:
        """An action's events of one kind that the audience may learn of."""
        return self.lens.shown(step, kind)

    def is_several(self, ids: Iterable[Id], step: Step) -> bool:
        """Whether the name of these takes a plural verb. Hidden foes are one, however many."""
        return len({UNSEEN if self.lens.is_unseen(id, step.before, step.after) else id for id in ids}) > 1

    def name(self, id: Id, step: Step) -> str:
        """What one creature is called at this step."""
        return self.names([id], step)

    def names(self, ids: Iterable[Id], step: Step) -> str:
        """What several creatures are called together. Numbered copies of a stat block are counted, and not named."""
        # By a name, and whether it is that of a stat block.
        counts: Counter[tuple[str, bool]] = Counter()
        for id in dict.fromkeys(ids):
            name = self.lens.name(id, step.before, step.after)
            block = None if name == UNSEEN else _block_of(id, step)
            if id in step.before.countdowns or id in step.after.countdowns:
                counts[quoted(name), False] += 1
            elif block and re.fullmatch(re.escape(block) + r" ?\d+", name):
                counts[block, True] += 1
            elif block and not self._is_proper(name):
                counts[f"the {name}", False] += 1
            else:
                counts[name, False] += 1
        return listed(_copies(name, count) if is_block else name for (name, is_block), count in counts.items())

    def _is_proper(self, name: str) -> bool:
        """Whether a foe's name stands without "the"."""
        if name in self._people or _TITLED.match(name) or not name.isascii():
            return True
        if name not in self._proper:
            # It does if the GM has written it, and never with an article.
            articles = re.findall(rf"(\bthe |\ban? )?\b{re.escape(name)}\b", self._stories, re.I)
            self._proper[name] = bool(articles) and not any(articles)
        return self._proper[name]


def _block_of(id: Id, step: Step) -> str | None:
    creature = step.before.creatures.get(id) or step.after.creatures.get(id)
    return creature.block if creature else None


def _copies(block: str, count: int) -> str:
    if not block.isascii():
        return block if count == 1 else f"{block} ({number_word(count)} of them)"
    if count > 1:
        return amount_of(count, block)
    return f"an {block}" if block[0] in "AEIOUaeiou" else f"a {block}"
