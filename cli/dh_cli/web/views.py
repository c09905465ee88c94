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
