import re

import pytest

from tests.history.test_language import at_the_help_table
from tests.manual.generate import PAGES, rewritten
from tests.support import ROOT

SHEET = "".join(
    (ROOT / "docs" / name).read_text(encoding="utf-8").partition(end)[0]
    for name, end in (("lines.md", "\n## "), ("sentences.md", "\n## Unsorted"))
)
_NOT_RECORDED = ("| story", "| [unsorted", "| answered")


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_give_what_it_shows_and_its_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")

    assert text == rewritten(page), "run `make reference`"
    assert [link for link in re.findall(r"\]\(([^)]+)\)", text) if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize(
    "line",
    [
        line
        for row in SHEET.splitlines()
        if row.startswith("|") and not row.startswith(_NOT_RECORDED)
        for line in re.findall("`(.*?)`", row)
    ],
)
def test_every_line_on_the_one_page_sheet_works(empty, line):
    assert at_the_help_table(empty, line).startswith("#")
