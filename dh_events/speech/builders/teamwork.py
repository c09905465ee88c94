"""Help, Experiences, bonuses and group actions."""

from dh_events.speech.builders import results
from dh_events.speech.builders.features import tokens_spent
from dh_events.speech.builders.rolls import roll_line, spaced
from dh_events.speech.scope import ANYBODY, PARTY, NotAFact, Scope


def bonus(scope: Scope) -> list[str]:
    """Something is added to the last roll."""
    amount = scope.fact.number("amount") or scope.lacks("How much is added?")
    return [f"bonus {scope.spelt([scope.one(ANYBODY)])} {amount:+}", *tokens_spent(scope)]


def assist(scope: Scope) -> list[str]:
    """Help for a roll that is yet to be made."""
    fact = scope.fact
    scope.subjects = helpers = scope.referents(fact.of("helper"), PARTY)
    ally = scope.referents(fact.of("whom"), PARTY)[0]
    scope.subjects = (ally,)
    die = fact.number("die")
    return [spaced("assist", scope.spelt([helper]), scope.spelt([ally]), str(die or "")) for helper in helpers]


def experience_alone(scope: Scope) -> list[str]:
    """An Experience is paid for with its roll, so here there is only a Hope to record, if one is said to be spent."""
    if not scope.fact.says("hope"):
        raise NotAFact
    return [
        scope.either(
            "Is that paid for with the roll?", {"Spend it now": f"spend {scope.spelt([scope.one(PARTY)])} 1 hope"}
        )
    ]


def lead(scope: Scope) -> list[str]:
    """The start of a group action."""
    difficulty = scope.fact.number("vs")
    if results.has_dice(scope.fact):
        return [roll_line(scope, scope.one(PARTY))]
    return [spaced("lead", scope.spelt([scope.one(PARTY)]), f"vs {difficulty}" if difficulty else "")]
