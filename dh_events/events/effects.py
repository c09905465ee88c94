"""What a feature does, as data. Its text is read into these once, and no rule ever looks at the text again.

The enums' values are stored in logs: add to them, and never change one.
"""

from attrs import frozen

from dh_events.events.vocabulary import Term


class Does(Term):
    """The closed set of effects. The comments say what each does with an effect's fields."""

    # These call for a roll, whose outcome opens the gates of the effects after them.
    ATTACK = "attack"  # `what` is a trait, `spellcast`, `standard` or nothing; `amount` a foe's other bonus
    ROLL = "roll"  # an action roll with the trait `what`, against the Difficulty `amount` or else the targets'
    REACT = "react"  # each target makes a reaction roll with the trait `what`, against `amount` or the owner's
    CHANCE = "chance"  # the dice `amount`; `what` is the result that opens the gate, such as `5+` or `1-`

    # These move a track, which `what` names.
    PAY = "pay"
    MARK = "mark"
    CLEAR = "clear"
    GAIN = "gain"
    LOSE = "lose"

    DAMAGE = "damage"  # `what` holds its types and perhaps `direct`; an `amount` of `weapon` is the owner's own
    HALF = "half"  # half of the clause's damage
    CONDITION = "condition"  # named `what`, with `modifiers` and `until`
    END = "end"  # the condition `what`
    SUMMON = "summon"  # `amount` foes of the stat block `what`, or of one that the line chooses
    PHASE = "phase"  # the owner becomes the stat block `what`
    SPOTLIGHT = "spotlight"  # `what` may be `summoned`
    COUNTDOWN = "countdown"  # starts at `amount`; `what` is its kind
    VAULT = "vault"  # the card itself, or with `what` as `chosen`, the one that the line names
    NOTHING = "nothing"  # an option that changes no number

    # These change a hit before it lands.
    REDUCE = "reduce"  # by `amount`, or `all`
    HALVE = "halve"
    RESIST = "resist"
    SOFTEN = "soften"  # by `amount` steps of severity
    SHIELD = "shield"  # the owner takes the hit instead
    ARMOR = "armor"  # `amount` further Armor Slots
    BOOST = "boost"  # `amount` more damage
    DOUBLE = "double"
    REPLACE = "replace"  # the dice `amount`, in place of the standard damage; with none, the same dice again
    DIRECT = "direct"
    RETYPE = "retype"  # the damage is of the types `what`
    INFLICT = "inflict"  # it marks `amount` Hit Points, or with `what` as `least`, no fewer
    BEST_DICE = "best dice"  # one more damage die, less the lowest
    RAISE_FACE = "raise face"  # a damage die that shows `what` counts as `amount`

    # These change a roll that has been made.
    REROLL = "reroll"  # with a side as `what`, the same roll counts as one with that side
    BONUS = "bonus"
    EVADE = "evade"  # `amount` more Evasion against this attack
    FOIL = "foil"  # the attack fails
    SPREAD = "spread"  # the same roll goes against further targets; `what` may be `half`


ON_A_HIT = frozenset(
    {Does.REDUCE, Does.HALVE, Does.RESIST, Does.SOFTEN, Does.SHIELD, Does.ARMOR}
    | {Does.BOOST, Does.DOUBLE, Does.REPLACE, Does.DIRECT, Does.BEST_DICE, Does.RAISE_FACE, Does.INFLICT, Does.RETYPE}
)
ON_A_ROLL = frozenset({Does.REROLL, Does.BONUS, Does.EVADE, Does.FOIL, Does.SPREAD})
WITH_A_ROLL = frozenset({Does.ATTACK, Does.ROLL, Does.REACT})


class Whom(Term):
    """Who an effect touches."""

    SELF = "self"
    # The line's targets, or in a reaction whoever is on the other side of what set it off.
    OTHER = "other"
    # Always the line's targets, since they depend on range or a choice.
    CHOSEN = "chosen"
    # The line's targets, or else every other PC.
    ALLIES = "allies"
    # Those, and the owner.
    PARTY = "party"


class Gate(Term):
    """What must have come of a clause's roll, for an effect to happen."""

    ALWAYS = ""
    SUCCESS = "success"
    FAILURE = "failure"
    SUCCESS_WITH_HOPE = "success with hope"
    SEVERAL = "several"  # it succeeded against more than one
    FAILED = "failed"  # the target's reaction roll did
    SAVED = "saved"
    WOUNDED = "wounded"
    LUCKY = "lucky"
    # The last effect found nothing left to mark, clear or lose.
    UNABLE = "unable"


class Trigger(Term):
    """What sets a clause off."""

    USE = "use"
    ALWAYS = "always"
    # Something that the engine cannot see, so the table says when.
    TOLD = "told"
    HITS = "hits"
    MISSES = "misses"
    ATTACKED = "attacked"
    HURT = "hurt"
    ALLY_HURT = "ally hurt"
    PARTY_HURT = "self or ally hurt"
    ALLY_HITS = "ally hits"
    ALLY_FALLS = "ally falls"
    MARKS_ARMOR = "marks armor"
    FALLS = "falls"
    DEFEATS = "defeats"
    ROLLS = "rolls"
    PC_ROLLS = "pc rolls"
    SPOTLIGHT = "spotlight"
    COUNTDOWN = "countdown"
    SESSION = "session"
    REST = "rest"


@frozen
class Effect:
    """One thing that happens. `amount` is a formula or `all`, which is multiplied by the count that `times` names.

    Where a clause has effects with an `option`, the line chooses which of those options happens.
    """

    does: str
    what: str = ""
    amount: str = ""
    times: str = ""
    whom: str = Whom.SELF
    gate: str = Gate.ALWAYS
    option: str = ""
    until: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()


@frozen
class Clause:
    """A trigger, a limit, and effects, of which the price comes first.

    `only` are words that must all hold of what set it off, such as `phy`, `standard`, `crit` or `under:focus`.
    `least` and `most` bound the Hit Points of the hit. `needs` is what the table must judge, in the text's own words.
    One that is `optional` is its owner's choice. With `on_success`, only a success counts against its `uses`.
    """

    effects: tuple[Effect, ...] = ()
    trigger: str = Trigger.USE
    only: tuple[str, ...] = ()
    least: int = 0
    most: int | None = None
    needs: str = ""
    optional: bool = False
    uses: int | None = None
    per: str | None = None
    on_success: bool = False

    def has(self, *kinds: str) -> bool:
        """Whether any of its effects is of one of these kinds."""
        return any(effect.does in kinds for effect in self.effects)

    @property
    def is_certain(self) -> bool:
        """Whether it needs nothing from the table: no judgement, choice, target or dice."""
        if self.needs or self.optional or self.options or self.has(*WITH_A_ROLL, Does.CHANCE):
            return False
        has_dice = any("d" in effect.amount and effect.does != Does.REPLACE for effect in self.effects)
        return not has_dice and all(
            effect.whom != Whom.CHOSEN and ("held", 1) not in effect.modifiers for effect in self.effects
        )

    @property
    def options(self) -> tuple[str, ...]:
        """What there is to choose among, if anything."""
        return tuple(dict.fromkeys(effect.option for effect in self.effects if effect.option))
