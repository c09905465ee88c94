"""Every form. To add one, give it a row here and a template of the same name in templates/pads."""

from collections.abc import Callable
from types import UnionType
from typing import NamedTuple

from dh_cli.web.pads import answers, fix, looking_back, mend, play, prep_values, recap_desk, sheets, talk
from dh_cli.web.pads.opened import Opened, Values
from dh_projections.table.state import Foe, Pc


class Form(NamedTuple):
    """One form.

    `about` is the kind of creature that `who` in its address must be, where it needs one.
    `values` gives what its template needs besides what `opening` gives to every form.
    """

    name: str
    about: type | UnionType | None = None
    open_to_players: bool = False
    values: Callable[[Opened], Values] | None = None


_ROWS = (
    Form("roll", about=Pc, open_to_players=True, values=play.weapons),
    Form("react", about=Pc | Foe, open_to_players=True),
    Form("team", about=Pc, open_to_players=True, values=play.hits_on_allies),
    Form("attack", about=Foe, values=play.band_of_minions),
    Form("damage", open_to_players=True, values=play.hits_to_answer),
    Form("answers", values=answers.targets),
    Form("use", about=Pc | Foe, open_to_players=True, values=play.feature_to_use),
    Form("after", about=Pc | Foe, open_to_players=True),
    Form("death", about=Pc, open_to_players=True, values=play.splits),
    Form("move"),
    Form("harm"),
    Form("dice"),
    Form("story"),
    Form("scene", values=play.tensions),
    Form("rest"),
    Form("downtime", about=Pc, open_to_players=True),
    Form("advance", about=Pc, open_to_players=True, values=sheets.advancements),
    Form("sheet", about=Pc | Foe, open_to_players=True, values=sheets.stored_sheet),
    Form("condition", about=Pc | Foe, open_to_players=True),
    Form("items", about=Pc, open_to_players=True),
    Form("feature", about=Pc | Foe),
    Form("recap", values=recap_desk.desk),
    Form("mend", values=mend.feature_to_mend),
    Form("gear", about=Pc, values=sheets.builder),
    Form("pc", values=sheets.builder),
    Form("companion", values=sheets.stored_sheet),
    Form("foe", values=sheets.stored_sheet),
    Form("environment", values=sheets.stored_sheet),
    Form("countdown"),
    Form("clock", values=play.countdown),
    Form("note", open_to_players=True),
    Form("keys"),
    Form("library", values=prep_values.search_of_the_library),
    Form("encounters", values=prep_values.plans),
    Form("import"),
    Form("rules", values=prep_values.house_rules),
    Form("fix", values=fix.action_to_fix),
    Form("find", values=looking_back.search_results),
    Form("sessions", open_to_players=True, values=looking_back.pages),
    Form("memory", open_to_players=True, values=looking_back.lists),
    Form("sort", values=talk.unsorted),
    Form("listen", values=talk.listening),
    Form("prepared", values=looking_back.prepared),
    Form("campaigns", values=prep_values.shelved),
    Form("share", values=prep_values.links),
)
FORMS = {form.name: form for form in _ROWS}
