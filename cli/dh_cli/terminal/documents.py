"""A document, as rows of text."""

from collections.abc import Iterator

from dh_cli.pages.documents import Document
from dh_cli.terminal.text import paint


def rows(document: Document) -> Iterator[str]:
    """Its title, then each section that has something in it."""
    yield paint(document.title, "bold") + (paint(f" · {document.byline}", "dim") if document.byline else "")
    if document.opening:
        yield document.opening
    for section in document.sections:
        if section.entries:
            yield from ("", paint(section.heading, "violet"))
        for entry in section.entries:
            lead = paint(entry.lead, "bold") + (": " if entry.text else "") if entry.lead else ""
            yield f"  {lead}{entry.text}" + (paint(f"  ({entry.aside})", "dim") if entry.aside else "")
