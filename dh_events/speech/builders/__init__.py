"""For each kind of fact, what writes it as exact lines. A builder reads roles, and never matches wording."""

from collections.abc import Callable

from dh_events.speech.builders import (
    arrivals,
    corrections,
    countdowns,
    creatures,
    deeds,
    harm,
    items,
    rolls,
    session,
    setup,
    story,
    teamwork,
    tracks,
)
from dh_events.speech.scope import Scope

Builder = Callable[[Scope], list[str]]


def _always(line: str) -> Builder:
    return lambda scope: [line]


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(["attack", "use", "roll", "team"], deeds.deed),
    "react": rolls.reaction,
    "reroll": rolls.reroll,
    "damage": harm.damage,
    "armor": harm.armor,
    "reduce": harm.reduce,
    "bonus": teamwork.bonus,
    "redirect": harm.redirect,
    "help": teamwork.assist,
    "exp": teamwork.experience_alone,
    "payer": story.nothing,
    "lead": teamwork.lead,
    **dict.fromkeys(["mark", "clear", "gain", "spend", "lose", "bare"], tracks.change),
    "set": tracks.overrule,
    "clock": countdowns.new_countdown,
    "tick": countdowns.tick,
    "clockset": countdowns.set_countdown,
    "clockend": countdowns.remove_countdown,
    "cond": creatures.condition,
    "uncond": creatures.end_condition,
    "dies": creatures.dies,
    "leaves": creatures.leaves,
    "arrive": arrivals.arrive,
    "reveal": creatures.reveal,
    "spotlight": creatures.spotlight,
    "death": creatures.death_move,
    "loot": items.loot,
    "give": items.give,
    "discard": items.discard,
    "consume": items.consume,
    "rest": session.rest,
    "restend": _always("rest end"),
    "restdie": session.rest_die,
    "downtime": session.downtime,
    "level": session.level_up,
    "start": session.start,
    "end": session.end,
    "sceneend": _always("scene end"),
    "fight": session.fight,
    "fightend": _always("fight end"),
    "pc": setup.new_pc,
    "sheet": setup.edit_sheet,
    "card": setup.cards_and_gear,
    "equip": setup.cards_and_gear,
    "vault": setup.vault,
    "advance": setup.advance,
    "companion": setup.companion,
    "away": setup.attendance,
    "back": setup.attendance,
    "rename": setup.rename,
    "fix": corrections.amend,
    "undo": corrections.undo,
    "redo": _always("redo"),
    "scene": story.scene,
    "move": story.move,
    **dict.fromkeys(["note", "clue", "thread"], story.note),
    **dict.fromkeys(["npc", "place"], story.named),
    **dict.fromkeys(["story", "if", "ask"], story.nothing),
}
