"""For each kind of fact, what writes it as exact lines. A builder reads roles, and never matches wording."""

from collections.abc import Callable

from dh_events.speech.builders import corrections, creatures, deeds, items, session, setup, story, tracks
from dh_events.speech.scope import Scope

Builder = Callable[[Scope], list[str]]


def _always(line: str) -> Builder:
    return lambda scope: [line]


BUILDERS: dict[str, Builder] = {
    **dict.fromkeys(["attack", "use", "roll", "team"], deeds.deed),
    "react": deeds.reaction,
    "reroll": deeds.reroll,
    "damage": deeds.damage,
    "armor": deeds.armor,
    "reduce": deeds.reduce,
    "bonus": deeds.bonus,
    "redirect": deeds.redirect,
    "help": deeds.assist,
    "exp": deeds.experience_alone,
    "payer": story.nothing,
    "lead": deeds.lead,
    **dict.fromkeys(["mark", "clear", "gain", "spend", "lose", "bare"], tracks.change),
    "set": tracks.overrule,
    "clock": tracks.new_countdown,
    "tick": tracks.tick,
    "clockset": tracks.set_countdown,
    "clockend": tracks.remove_countdown,
    "cond": creatures.condition,
    "uncond": creatures.end_condition,
    "dies": creatures.dies,
    "leaves": creatures.leaves,
    "arrive": creatures.arrive,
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
