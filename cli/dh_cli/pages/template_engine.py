"""Fills templates, and gives them the words and the static files that they use."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dh_cli.wording import stats, table
from dh_cli.wording.history import corrected
from dh_cli.wording.text import cleaned
from dh_events.state.tracks import FEAR_CAP


class Templates:
    """The `templates` and `static` folders of some packages, searched in order."""

    def __init__(self, *packages: str) -> None:
        self._packages = packages
        self.environment = Environment(
            loader=ChoiceLoader([PackageLoader(package) for package in packages]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.environment.globals.update(
            static=self.static,
            script_hash=self.script_hash,
            fear_curve=_fear_curve,
            words=table,
            numbers=stats,
            corrected=corrected,
        )
        self.environment.filters["arrows"] = _arrows

    def fill(self, template: str, /, **values: Any) -> str:
        """A template's HTML. The values are cleaned first."""
        return self.environment.get_template(f"{template}.html").render(cleaned(values))

    def static(self, name: str) -> Markup:
        """A script or a style sheet, to be written into a page."""
        return _static(self._packages, name)

    def script_hash(self, name: str) -> str:
        """What a Content-Security-Policy says to allow this script."""
        digest = sha256(self.static(name).encode()).digest()
        return f"'sha256-{b64encode(digest).decode()}'"


@cache
def _static(packages: tuple[str, ...], name: str) -> Markup:
    for package in packages:
        file = files(package) / "static" / name
        if file.is_file():
            return Markup(file.read_text(encoding="utf-8"))
    raise FileNotFoundError(name)


def _arrows(text: str) -> str:
    return text.replace(" -> ", "\u00a0→\u00a0")


def _fear_curve(fears: Sequence[int]) -> str:
    """An SVG path of steps, one unit wide for each value and one unit high for each Fear."""
    path = [f"M0 {FEAR_CAP}"]
    previous = None
    for index, fear in enumerate(fears):
        if fear != previous:
            path.append(f"H{index}V{FEAR_CAP - fear}")
        previous = fear
    path.append(f"H{len(fears)}V{FEAR_CAP}")
    return "".join(path)
