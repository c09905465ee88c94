"""Everything that a program or a stored log may rely on, a line each."""

import inspect
import re
import tempfile
import typing
from pathlib import Path

import attrs

import dh_cli.discord_bot
import dh_events
import dh_projections
from dh_cli.command_names import COMMANDS
from dh_cli.commands.invoke import command_named
from dh_cli.web.host import Host
from dh_cli.web.routes import application
from dh_events.application.completing import expected
from dh_events.events.base import EVENTS
from dh_events.language.words import OPTIONS
from dh_events.rules.switches import SWITCHES
from dh_events.verbs.catalog import VERBS, intents
from dh_projections.narration.feed import News
from tests.history.test_language import HELP_TABLE
from tests.support import ROOT

FILE = Path(__file__).with_name("surface.txt")
_CODE = re.compile(r'(?:Refused|NotUnderstood|LogError|Objection|\.fail|\.object|\.lie_dormant)\(\s*"(\w+)"')


def promised():
    return set(FILE.read_text(encoding="utf-8").splitlines()) if FILE.exists() else set()


def _fields(label, kind, defaults, nested=False):
    """Those of a class, and of the classes within it."""
    if attrs.has(kind):
        label += f" {kind.__name__}" * nested
        for field in attrs.fields(kind):
            default = f" = {field.default!r}" * (
                defaults and field.default is not attrs.NOTHING and not attrs.has(type(field.default))
            )
            if not field.name.startswith("_"):
                yield f"{label}.{field.name}{default}"
                yield from _fields(label.split()[0], field.type, defaults, nested=True)
    for inner in typing.get_args(kind):
        yield from _fields(label, inner, defaults, nested)


def _signature(label, function):
    for at, one in enumerate(inspect.signature(function).parameters.values()):
        default = f" = {one.default!r}" * (one.default is not one.empty)
        yield f"python {label}({'*' if one.kind is one.KEYWORD_ONLY else at}: {one.name}{default})"


def _python():
    for module in (dh_events, dh_events.events, dh_projections, dh_cli.discord_bot):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            value = getattr(module, name)
            if inspect.isfunction(value):
                yield from _signature(name, value)
                yield from _fields(f"json {name}", inspect.signature(value).return_annotation, False)
            elif inspect.isclass(value):
                for member in (member for member in vars(value) if not member.startswith("_")):
                    yield f"python {name}.{member}"
                    yield from (
                        _signature(f"{name}.{member}", getattr(value, member))
                        if inspect.isroutine(getattr(value, member))
                        else ()
                    )
    yield from _fields("json events", News, False)


def _keywords():
    with tempfile.TemporaryDirectory() as folder:
        campaign = dh_events.Campaign.create(Path(folder, "words.dhlog"), "Words")
        campaign.run(HELP_TABLE)
        for verb in VERBS.values():
            yield f"verb {verb.word}"
            for words in (example.partition("  #")[0].split() for example in verb.examples):
                for count in range(1, len(words) + 1):
                    offered = expected(campaign, " ".join(words[:count]))
                    yield from (f"keyword {word}" for word in offered if word.islower())


def _commands():
    yield from (f"option {option}" for option in OPTIONS)
    for name in COMMANDS:
        yield f"command {name}"
        for one in command_named(name).params:
            yield from (
                f"command {name} {opt} {choice}".strip()
                for opt in one.opts
                for choice in getattr(one.type, "choices", [""])
            )
    yield from (
        f"route {method} {route.path}"
        for route in application(Host(None, None, "", lan=False)).routes
        if "/api/" in route.path
        for method in route.methods
    )
    yield from (f"rule {name} {value}" for name, switch in SWITCHES.items() for value in switch.values)


def offered():
    sources = [path for package in ("dh_events", "projections", "cli") for path in (ROOT / package).rglob("*.py")]
    found = {f"error {code}" for path in sources for code in _CODE.findall(path.read_text(encoding="utf-8"))}
    for label, kinds in (("event", EVENTS), ("intent", intents())):
        for tag, kind in kinds.items():
            found |= {f"{label} {tag}", *_fields(f"{label} {tag}", kind, True)}
    return found | {*_python(), *_keywords(), *_commands()}
