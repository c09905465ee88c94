"""The two rows under the prompt: what the line would do, and how the table stands."""

from collections.abc import Callable

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from dh_cli.hints import Outlook
from dh_cli.pending.cues import cues_for
from dh_cli.wording.table import spotlight, whereabouts
from dh_cli.wording.text import clean, cleaned
from dh_events import Campaign, CampaignError
from dh_events.history.records import GM
from dh_projections import state

TOOLBAR_STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "bar": "reverse",
        "fear": "reverse bold ansimagenta",
        "unsorted": "reverse bold ansiyellow",
        "ok": "ansigreen",
        "no": "ansibrightblack",
    }
)


class Toolbar:
    """The prompt's toolbar. It is drawn often, so an outlook is kept until the text or the log changes."""

    def __init__(self, campaign: Campaign, outlook_for: Callable[[str], Outlook]) -> None:
        self._campaign = campaign
        self._outlook_for = outlook_for
        self._outlook = Outlook(True, "")
        self._outlook_is_of = ("", 0)
        self._pending = 0

    def fragments(self, typed: str) -> StyleAndTextTuples:
        """The toolbar's styled text, for what has been typed so far."""
        try:
            now = cleaned(state(self._campaign))
            if self._outlook_is_of[1] != now.number or not typed:
                self._pending = sum(1 for cue in cues_for(self._campaign, GM) if cue.wait or cue.who)
        except CampaignError as error:
            return [("class:no", clean(error.message))]
        if self._outlook_is_of != (typed, now.number):
            self._outlook = self._outlook_for(typed)
            self._outlook_is_of = (typed, now.number)
        return [
            ("class:ok" if self._outlook.taken else "class:no", clean(self._outlook.text) + "\n"),
            ("class:fear", f" Fear {now.fear} "),
            ("class:bar", f" Spotlight: {spotlight(now)} · {whereabouts(now)} "),
            ("class:unsorted", f" {self._pending} pending " if self._pending else ""),
            ("class:unsorted", f" {len(now.unsorted)} to sort " if now.unsorted else ""),
        ]
