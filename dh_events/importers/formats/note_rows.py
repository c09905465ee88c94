"""The rows of a note, each with its labelled values and what it heads."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dh_events.importers import attacks, features, fields
from dh_events.importers.aliases import bare_key, field_for
from dh_events.importers.formats import labels
from dh_events.importers.formats.labels import STATS, Pair

# "Tier 1 Solo", perhaps after the block's name, or "Solo, Tier 1".
_TIER_ROW = re.compile(
    rf"(?:(?P<name>[^:.]{{1,90}}?|[^:.]{{1,40}}: [^:.]{{1,40}}?(?= \())[ ,:(|·–—-]+)?"
    r"(?:(?:tier ?|t)(?P<tier>[0-9])|tier)[ ,|·–—-]+"
    rf"(?P<type>(?:{fields.ROLE.pattern})\b[^.]{{0,40}})",
    re.IGNORECASE,
)
_OTHER_ROLE = re.compile(r"(?i:tier) ?(?P<tier>[0-9])[ ,|·–—-]+(?P<type>[A-Z][a-z]+)(?<!s)")
_ROLE_FIRST = re.compile(rf"(?P<type>{fields.ROLE.pattern})[ ,(|·–—-]+(?:tier ?|t)(?P<tier>[0-9])\)?", re.IGNORECASE)
_LEVEL_ROW = re.compile(
    r"(?:(?P<name>[^:.]{1,90}?)[ ,:(|·–—-]+)?"
    r"(?:level|lvl) (?P<level>\d{1,2})\b[ ,]*(?P<class>[^\d:|]{0,60})",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"(?:core |combat |base )?(?:stats?|statistics|stat ?block|numbers)|traits?|attributes|combat|defen[cs]es?"
    r"|offen[cs]e|hp (?:&|and) stress|vitals|resources|equipment|gear|inventory|tracks|overview|details|sheet"
    r"|damage (?:&|and) health",
    re.IGNORECASE,
)
# A heading of only these words heads a part of a sheet, and is nobody's name.
_GENERIC = re.compile(
    r"(?:\b(?:character|pc|player|adversary|game|quick|basic|core|key|stats?|statistics|sheet|info(?:rmation)?|block"
    r"|general|details|overview|summary|reference|mechanics|profile|build|identity|basics|numbers|at a glance|and"
    r"|daggerheart|class|heritage|stress|armor|damage|hope|hp"
    r"|attributes|traits|resources|combat|defen[cs]es?|health|vitals)\b[ &/,:-]*)+",
    re.IGNORECASE,
)
_OF_FEATURES = re.compile(
    r"(?:[\w'’&/]+ ){1,3}(?:features?|abilities|cards|moves|spells)(?: \([^()]*\))?", re.IGNORECASE
)
_THING = re.compile(r"(?:(?:domain)?card|feature|ability|spell|weapon|item|armou?r|experience)(?:name)?|name")
_RULE = re.compile(r"[ >]*\|?[ :]*-{2,}[ :|-]*")
_TAGS = re.compile(r"(?:#[\w/-]+ ?)+")
_ITALIC = re.compile(r"\s*([*_])[^*_]+\1\s*")
NO_HEADING = 99
# The depth of the `:::` that closes a block in some kinds of Markdown.
END_OF_A_BLOCK = 0


class Row(NamedTuple):
    """A row that says something. `depth` is that of a heading, and `lead` is its text before any `pairs`.

    In a table that has a row for each weapon, card or the like, `cells` are the row's values under their headers.
    """

    number: int
    text: str
    lead: str
    pairs: list[Pair]
    depth: int = NO_HEADING
    is_bullet: bool = False
    starts_bold: bool = False
    cells: Mapping[str, str] | None = None
    numeral: str = ""
    is_after_a_rule: bool = False

    @property
    def stats(self) -> set[str]:
        return {field_for(label) or "" for label, _ in self.pairs} & STATS

    @property
    def section(self) -> str | None:
        """The part of a block that this row heads, if it heads one."""
        title = self.text.rstrip(":")
        title = re.sub(r" ?\([^()\d]*\)$", "", title) if self.depth < NO_HEADING else title
        field = field_for(title) if re.fullmatch(r"[a-z &]{1,30}", title, re.IGNORECASE) else None
        if field is None and self.depth < NO_HEADING and _OF_FEATURES.fullmatch(title):
            return "features"
        return field if field not in (None, "name", "title") else ("stats" if _is_generic(title) else None)

    @property
    def could_name(self) -> bool:
        is_a_phrase = len(self.lead) <= 60 and not re.search(r"[.:!?]$|: |\||\w{4}\. ", self.lead)
        return (
            bool(self.lead) and not self.section and (self.depth < NO_HEADING or (is_a_phrase and not self.is_bullet))
        )


def _is_generic(title: str) -> bool:
    return len(title) < 50 and bool(_SECTION.fullmatch(title) or _GENERIC.fullmatch(title))


def rows_in(lines: list[str]) -> Iterator[Row]:
    """Each row that says something."""
    header: list[str] = []
    of_things: list[str] = []
    for number, line in enumerate(lines, 1):
        text = labels.plain(line[:20_000])
        is_a_caption = _ITALIC.fullmatch(line) and "".join(lines[max(number - 3, 0) : number - 1]).startswith("![")
        if line.strip() == ":::" and "".join(lines[max(number - 2, 0) : number - 1]).strip():
            yield Row(number, "the text after the block", "", [], END_OF_A_BLOCK)
        if not text.strip("-=|: _~+") or is_a_caption or _TAGS.fullmatch(line):
            continue
        cells = [cell.strip() for cell in text.strip("|").split("|")] if "|" in text else []
        if cells and len(cells) == len(of_things):
            yield Row(number, text, "", [], cells=dict(zip(["name", *of_things[1:]], cells, strict=True)))
            continue
        is_ruled_off = number < len(lines) and _RULE.fullmatch(lines[number])
        of_things = cells if is_ruled_off and _lists_things(cells) else []
        if of_things:
            continue
        if is_ruled_off and cells and bare_key(cells[0]) in ("trait", "stat", "attribute"):
            continue
        pairs = _in_table(cells, header)
        header = cells if _is_header(cells) else (header if pairs and len(cells) == len(header) else [])
        if header is cells or (len(cells) == 2 and not pairs and bare_key(cells[1]) in ("value", "")):
            continue
        lead, pairs = ("", pairs) if pairs else labels.pairs_in(text)
        heading = re.match(r"[ >]*(?:(#{1,6}) |\[!)", line)
        depth = len(heading[1] or "######") if heading else NO_HEADING
        is_bullet = bool(re.match(r"[ \t>]*[-+*•] ", line))
        numeral = re.match(r"[ >]*(\d{1,2}[.)] )?", line)
        starts_bold = line.lstrip(" \t>-+").startswith(("**", "* **", "__"))
        row = Row(number, text, lead, pairs, depth, is_bullet, starts_bold, numeral=(numeral and numeral[1]) or "")
        above = [one.strip() for one in lines[max(number - 3, 0) : number - 1] if one.strip()]
        yield row._replace(is_after_a_rule=above[-1:] in (["---"], ["***"], ["___"]))


def _lists_things(header: list[str]) -> bool:
    is_of_stats = not STATS.isdisjoint(field_for(cell) or "" for cell in header if bare_key(cell) != "thresholds")
    return len(header) > 1 and bool(_THING.fullmatch(bare_key(header[0]))) and not is_of_stats


def _is_header(cells: list[str]) -> bool:
    known = [cell for cell in cells if field_for(cell) and not re.search(r"[\d:]", cell)]
    return len(known) > 1 and 2 * len(known) > len(cells) and not any(re.search(r"\d", cell) for cell in cells)


def _in_table(cells: list[str], header: list[str]) -> list[Pair]:
    """The values in a row of a small table, whose labels are above them or beside them."""
    if header and len(cells) == len(header) and not _is_header(cells):
        by_field = {field_for(label): cell for label, cell in zip(header, cells, strict=True)}
        if "damage" in by_field and not by_field.keys() & STATS:
            bonus = by_field.get("bonus", "")
            return [("atk", " | ".join(f"+{cell}" if cell is bonus and cell.isdigit() else cell for cell in cells))]
        return list(zip(header, cells, strict=True))
    is_side_by_side = cells and len(cells) % 2 == 0 and field_for(cells[0]) and not _is_header(cells)
    if is_side_by_side and all(not re.search(r":.", label) for label in cells[::2]):
        return [(label.rstrip(":"), value) for label, value in zip(cells[::2], cells[1::2], strict=True)]
    return (
        [("atk", f"{cells[0]}: {cells[1]}")]
        if len(cells) == 2 and attacks.is_described(cells[1]) and ":" not in cells[0]
        else []
    )


def is_of_stats(row: Row) -> bool:
    """A sentence may say "Difficulty: 12" too. Only a name may come before stats in their row."""
    is_after_a_name = row._replace(is_bullet=False).could_name and not features.PRINTED.fullmatch(row.text)
    return not row.lead or (is_after_a_name and (len(row.stats) > 1 or bool(tier_of(row))))


def tier_of(row: Row) -> dict[str, str]:
    """The tier and role, or the level and class, that a row gives, and any name before them."""
    patterns = (_TIER_ROW, _ROLE_FIRST, _OTHER_ROLE, _LEVEL_ROW)
    match = next(filter(None, (pattern.fullmatch(row.lead) for pattern in patterns)), None)
    return {key: value.strip(" )") for key, value in match.groupdict().items() if value} if match else {}
