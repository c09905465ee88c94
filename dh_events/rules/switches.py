"""House rules. The first value is the default; a campaign's header stores them all, so defaults may change."""

from typing import NamedTuple


class Switch(NamedTuple):
    values: tuple[str, ...]
    meaning: str
    srd: str | None = None


ON, OFF = ("on", "off"), ("off", "on")

SWITCHES = {
    "disadvantage_cancels_bonus_d6": Switch(ON, "Leftover disadvantage removes a bonus d6", "off"),
    "help_stacks": Switch(OFF, "The best help die adds to the roller's own advantage die"),
    "help_cancels_disadvantage": Switch(ON, "Each helper cancels one source of disadvantage", "off"),
    "gm_turn_lock": Switch(OFF, "PCs cannot make action rolls or spend during a GM turn"),
    "crit_extra_dice": Switch(ON, "A critical maximises added damage dice as well as the weapon's"),
    "massive_damage": Switch(OFF, "Twice the Severe threshold marks 4 HP"),
    "stress_overflow": Switch(("single", "each"), "Stress that does not fit marks 1 HP in all, or 1 for each"),
    "loop_reroll": Switch(OFF, "A looping countdown with a rolled start rolls it again"),
    "linked_cancel": Switch(ON, "The first of two linked countdowns to fire cancels the other", "off"),
    "long_term_ticks": Switch(("all_long", "chosen", "any_rest"), "When long-term countdowns tick", "chosen"),
    "drowning": Switch(("once", "each_action"), "How often being out of breath marks Stress", "each_action"),
    "pvp_tie": Switch(("defender", "instigator"), "Who wins a tie between two PCs", "instigator"),
    "severity_triggers": Switch(("after_armor", "before_armor"), "When damage counts as Severe for triggers"),
    "spotlight_tokens": Switch((*OFF, "1", "2", "3", "4", "5", "6"), "Each PC's spotlight tokens; `on` is 3"),
}

DEFAULTS = {name: switch.values[0] for name, switch in SWITCHES.items()}
PRESETS = {"default": DEFAULTS, "srd": {name: switch.srd or switch.values[0] for name, switch in SWITCHES.items()}}
