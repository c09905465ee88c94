"""The PDF character sheet that Demiplane's builder exports, which is a form. Its numbers are final."""

import logging
import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from pypdf import PdfReader

from dh_events import limits
from dh_events.importers import values
from dh_events.importers.candidate import Candidate, Raw, Report, Unreadable
from dh_events.rules.sheets import TRAITS

Form = dict[str, str]

_ITS_FIELDS = {"name", "heritage", "agility", "ancestry_name"}
_AS_THEY_ARE = {
    "name": "name",
    "level": "level",
    "evasion": "evasion",
    "majorDamage": "major",
    "severeDamage": "severe",
    "hp_max": "hp",
    "stress_max": "stress",
    "subclass_name_1": "subclass",
    "ancestry_name": "ancestry",
    "community_name": "community",
}

# Without a handler, Python prints each of pypdf's complaints about a file that it reads all the same.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read(data: bytes) -> Iterator[Candidate]:
    """The character in a PDF."""
    try:
        form = _form_in(PdfReader(BytesIO(data)))
    except Unreadable:
        raise
    except Exception as error:  # pypdf raises nearly every kind at a damaged file
        raise Unreadable("it", f"is a damaged or locked PDF ({type(error).__name__}); export it again") from None
    if not form:
        cause = "is a PDF with no form fields: it was flattened, printed or scanned, so its numbers are only drawn on"
        raise Unreadable("it", f"{cause}. Export it again from Demiplane, or paste a stat block's text")
    if not form.keys() >= _ITS_FIELDS:
        raise Unreadable("it", "is a PDF form, but not Demiplane's character sheet; add the PC by hand")
    yield Candidate("the sheet", partial(_character, form), is_pc=True)


def _form_in(pdf: PdfReader) -> Form:
    """Each field's value by its full name. Some are only among a page's widgets, and a Druid's pages repeat others."""
    if len(pdf.pages) > limits.PDF_PAGES:
        raise Unreadable("it", f"has more than {limits.PDF_PAGES} pages")
    listed = ((name, field.get("/V")) for name, field in (pdf.get_fields() or {}).items())
    widgets = (_widget(annotation.get_object()) for page in pdf.pages for annotation in page.annotations or ())
    form: Form = {}
    for name, value in (*widgets, *listed):
        if name and form.get(name, "") in ("", "/Off"):
            form[name] = "" if value is None else str(value.get_object()).strip()
    return form


def _widget(widget: Any) -> tuple[str, Any]:
    family = [widget]
    while "/Parent" in family[-1] and len(family) < limits.NESTING:
        family.append(family[-1]["/Parent"])
    name = ".".join(str(one["/T"]) for one in reversed(family) if "/T" in one)
    return name, next((one["/V"] for one in family if "/V" in one), widget.get("/AS"))


def _character(form: Form, report: Report) -> Raw:
    def ticked(track: str) -> int:
        return sum(values.is_yes(value) for name, value in form.items() if name.startswith(f"{track}."))

    traits = {trait: form.get(trait) for trait in TRAITS}
    if not any(map(values.whole_number, traits.values())):
        report.warn("its six traits are all zero or blank, as on a sheet that is not finished, so they were left out")
        traits = {}
    if not form.get("level"):
        report.warn("its level is blank, so it starts at 1")
    report.warn("check it against the PDF, since this reader has not been tried on a real export")
    numbered = [name.partition(".")[2] for name in form if name.startswith("experience_name.")]
    return {
        **{ours: form.get(theirs) for theirs, ours in _AS_THEY_ARE.items()},
        **traits,
        "class": re.split(r" [-–—] ", form.get("class", ""))[0],
        "armor": form.get("armor") or form.get("armor_score"),
        "proficiency": ticked("proficiency") or None,
        "hope": ticked("hope"),
        "marked": {"hp": ticked("hp"), "stress": ticked("stress"), "armor": ticked("armor_slot")},
        "experiences": [
            {"name": form[f"experience_name.{n}"], "bonus": form.get(f"experience_bonus.{n}")}
            for n in sorted(numbered)
            if form[f"experience_name.{n}"]
        ],
        "weapon": _weapon(form, "primary"),
        "secondary": _weapon(form, "secondary"),
        "cards": list(_cards(form)),
    }


def _weapon(form: Form, slot: str) -> Raw:
    trait, _, reach = form.get(f"{slot}_weapon_trait", "").partition(" ")
    name = form.get(f"{slot}_weapon_name")
    return {"name": name, "trait": trait, "range": reach, "damage": form.get(f"{slot}_weapon_damage")} if name else {}


def _cards(form: Form) -> Iterator[Raw]:
    for field, name in sorted(form.items()):
        place = field.removeprefix("domain_card_name")
        if place != field and name:
            yield {
                "name": name,
                "text": form.get(f"domain_card_feature{place}"),
                "recall": form.get(f"domain_card_recall{place}") or 0,
                "vault": form.get(f"domain_card_archived{place}"),
            }
