"""A stat block as it is printed: SRD Markdown, or text pasted from a PDF or a page."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from dh_events.importers import fields
from dh_events.importers.features import PACKED
from dh_events.importers.fields import Raw, Unreadable
from dh_events.importers.found import Found

_KINDS = "bruiser|horde|leader|minion|ranged|skulk|social|solo|standard|support|exploration|traversal|event|environment"
_TIER = re.compile(rf"(?:([^:.]{{1,90}}?) )?(?:tier ?|t)([0-9]) ((?:{_KINDS})\b[^.]{{0,40}})", re.IGNORECASE)
_LABELS = (
    "difficulty|thresholds|hp|stress|atk|attack|experiences?|motives (?:&|and) tactics|impulses|potential adversaries"
)
_LABEL = re.compile(rf"\b({_LABELS}) ?: ?", re.IGNORECASE)
_WEAPON = re.compile(r"([^|]*)\| ?([^|:]*): ?([^|]*)\| ?([^|]*)")


def read(text: str) -> Iterator[Found]:
    lines = [(number, fields.text(line.lstrip(" \t#>"))) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line.strip("-")]
    tiers = [(at, found) for at, (_, line) in enumerate(lines) if (found := _TIER.fullmatch(line))]
    starts = [at if found[1] else max(at - 1, 0) for at, found in tiers]
    for (at, tier), stop in zip(tiers, [*starts[1:], len(lines)], strict=False):
        head = {"name": tier[1] or (lines[at - 1][1] if at else None), "tier": tier[2], "type": tier[3]}
        yield Found(
            f"the block at line {lines[at][0]}", partial(_block, head, [line for _, line in lines[at + 1 : stop]])
        )


def _block(head: dict[str, Any], lines: list[str], warn: list[str]) -> Raw:
    raw, features = dict(head), list[dict[str, str]]()
    last, in_features = "description", False
    for line in lines:
        packed = PACKED.fullmatch(line)
        if line.casefold() in ("features", "hp & stress"):
            in_features = True
        elif _boxes(line, raw):
            continue
        elif packed and (in_features or "difficulty" in raw) and "." not in packed[1]:
            features.append({"name": packed[1], "kind": packed[2], "text": packed[3]})
            in_features = True
        elif not in_features and _LABEL.match(line):
            last = _labelled(line, raw)
        elif features:
            features[-1]["text"] += f" {line}"
        elif last in ("description", "motivestactics", "motivesandtactics", "impulses", "potentialadversaries"):
            raw[last] = f"{raw.get(last, '')} {line}"
        elif last.startswith("experience") and raw[last].endswith(","):
            raw[last] += f" {line}"
        elif re.fullmatch(r"[^.:]{1,40}: [^.]{1,38}", line):
            features.append({"name": line, "text": ""})
        else:
            raw["description"] = f"{raw.get('description', '')} {line}"
    return raw | {"features": features}


def _labelled(line: str, raw: dict[str, Any]) -> str:
    _, *parts = _LABEL.split(line)
    key = ""
    for label, value in zip(parts[::2], parts[1::2], strict=True):
        key, value = fields.bare_key(label), value.strip(" |")
        if key in raw:
            raise Unreadable(label, "is given twice; each block needs its own `Tier 1 Type` line")
        if key in ("atk", "attack") and (weapon := _WEAPON.fullmatch(value)):
            key, value = "atk", weapon[1]
            raw |= {"weapon": weapon[2], "range": weapon[3], "damage": weapon[4]}
        raw[key] = value
    return key


def _boxes(line: str, raw: dict[str, Any]) -> bool:
    """Printed tracks. Those of HP run between the thresholds, and their count is not the HP."""
    if found := re.match(r"minor\D*([0-9]+) major\D*([0-9]+) severe", line, re.IGNORECASE):
        raw.setdefault("thresholds", f"{found[1]}/{found[2]}")
    elif found := re.fullmatch(r"(hp|stress)((?: ?\[ ?\])+)", line, re.IGNORECASE):
        raw.setdefault(found[1].casefold(), found[2].count("["))
    return found is not None
