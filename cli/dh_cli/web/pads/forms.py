"""Every form. To add one, give it a row here and a template of the same name in templates/pads."""

from collections.abc import Callable
from types import UnionType
from typing import NamedTuple

from dh_cli.web.calls import Call
from dh_cli.web.pads import values
from dh_cli.web.pads.values import Values
from dh_projections.table.state import Foe, Pc


class Form(NamedTuple):
    """One form.

    `about` is the kind of creature that `who` in its address must be, where it needs one.
    `values` gives what its template needs besides `now`, `who`, `gm` and `standing`, which every form has.
    """

    name: str
    about: type | UnionType | None = None
    open_to_players: bool = False
    values: Callable[[Call], Values] | None = None


_ROWS = (
    Form("roll", about=Pc, open_to_players=True),
    Form("damage", about=Pc | Foe, open_to_players=True, values=values.hit_to_answer),
    Form("death", about=Pc, open_to_players=True),
    Form("downtime", about=Pc, open_to_players=True),
    Form("attack", about=Foe, values=values.band_of_minions),
    Form("adjust", about=Pc | Foe, values=values.what_is_waiting),
    Form("pc", values=values.traits),
    Form("foe", values=values.known_blocks),
    Form("countdown"),
    Form("move"),
    Form("harm"),
    Form("story"),
    Form("scene", values=values.tensions),
    Form("rest"),
    Form("fix", values=values.line_to_fix),
    Form("find", values=values.search_results),
    Form("sessions", values=values.sessions),
    Form("share", values=values.links),
)
FORMS = {form.name: form for form in _ROWS}
