"""The text in the HTML that Foundry VTT keeps for descriptions."""

import html
import re
from html.parser import HTMLParser

# Foundry's own links, such as `@UUID[Item.abc]{Longsword}`. Only the label, if there is one, is text.
_LINK = re.compile(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?")


class _TextCollector(HTMLParser):
    """A parser that keeps the text, with a space for each break between lines."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "li"):
            self.pieces.append(" ")

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        # Python 3.11 raises `AssertionError` at a `<![` that it does not know. A browser reads that as a comment.
        return self.parse_bogus_comment(i)


def text_of(markup: object) -> str:
    """The words of some HTML, without its tags."""
    collector = _TextCollector()
    collector.feed(str(markup or ""))
    # Whatever is left unfinished counts as text. `close` would take quadratic time over tags that never end.
    unfinished = html.unescape(collector.rawdata)
    return _LINK.sub(r"\1", "".join(collector.pieces) + unfinished)
