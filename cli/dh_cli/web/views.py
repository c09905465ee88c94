"""The table, as one seat may know it."""

from dh_cli.web.calls import Call
from dh_events.application.campaign import view_of
from dh_projections.lens import lens_for
from dh_projections.table.state import Foe, Pc, State, state_of


def state_for(call: Call) -> State:
    """The table now. A player can also read the text on their own sheet."""
    lens = lens_for(call.audience)._replace(own=call.seat)
    return view_of(call.campaign).read(lambda timeline: state_of(timeline.head, timeline.last, lens))


def creatures_in(now: State) -> list[Pc | Foe]:
    """Everybody that a screen can act on."""
    return [*now.pcs.values(), *now.companions.values(), *now.foes.values(), *now.environments.values()]


def foes_in_groups(now: State) -> list[tuple[str, list[Foe]]]:
    """The foes that still stand, with the copies of each together under the name that they share."""
    groups: dict[object, list[Foe]] = {}
    for foe in (foe for foe in now.foes.values() if not foe.defeated):
        # One whose sheet has been changed stands apart, since a group's numbers are shown once.
        sheet = (foe.difficulty, foe.thresholds, foe.attack, foe.damage, *(one.name for one in foe.features))
        groups.setdefault((_stem(foe.name), sheet), []).append(foe)
    return [(_stem(foes[0].name) if len(foes) > 1 else foes[0].name, foes) for foes in groups.values()]


def _stem(name: str) -> str:
    return name.rstrip("0123456789 ") or name
