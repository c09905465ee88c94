"""Asks an OpenAI-compatible server for a draft. Nothing is sent unless the GM has named one."""

import os
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from attrs import evolve

from dh_cli.drafting import prompts
from dh_events import Refused
from dh_events.grammar.paragraphs import Paragraph, Writeup, from_text
from dh_projections.story.brief import Brief, Fact

SMALLEST_CONTEXT = 1024
_TOKENS_OF_INSTRUCTIONS = 300
# On the low side, since names and numbers take more tokens than prose does.
_BYTES_IN_A_TOKEN = 3
_BYTES_AROUND_A_FACT = 20
_SECONDS_IN_A_DAY = 86_400
_TOKENS_IN_A_WORD = 3
_UNSET = "Set DHLOG_AI_SERVER to its address, such as http://localhost:11434/v1, and DHLOG_AI_MODEL to a model's name."
_OR_PASTE = "Or paste `dhlog recap --brief` into any chat."


class Server(NamedTuple):
    """Where to ask, how many tokens the model can hold, and how many seconds to wait for each answer."""

    address: str
    model: str
    context: int = 4096
    patience: float = 180

    @property
    def host(self) -> str:
        """Its name, without any password or key that its address holds."""
        return urlsplit(self.address).netloc.rpartition("@")[2]


class Drafted(NamedTuple):
    """A model's recap. `is_cut_off` if some answer ended because there was no more room."""

    writeup: Writeup
    is_cut_off: bool


def server_set(address: str | None = None, model: str | None = None) -> Server:
    """The server that these name, or else the environment."""
    address, model = address or os.environ.get("DHLOG_AI_SERVER"), model or os.environ.get("DHLOG_AI_MODEL")
    if not address or not model:
        raise Refused("no_server", "No server and model are set, so nothing was sent.", f"{_UNSET} {_OR_PASTE}")
    usual = Server(address, model)
    try:
        context = int(os.environ.get("DHLOG_AI_CONTEXT", usual.context))
        patience = float(os.environ.get("DHLOG_AI_TIMEOUT", usual.patience))
    except ValueError:
        context, patience = 0, 0
    if context < SMALLEST_CONTEXT or not 0 < patience <= _SECONDS_IN_A_DAY:
        hint = f"The first is tokens, from {SMALLEST_CONTEXT} up, and the second is seconds, up to a day."
        raise Refused("no_server", "DHLOG_AI_CONTEXT or DHLOG_AI_TIMEOUT is not a number that will do.", hint)
    try:
        is_an_address = urlsplit(address).scheme in ("http", "https") and urlsplit(address).port != 0 and usual.host
    except ValueError:
        is_an_address = False
    if not is_an_address:
        raise Refused("no_server", "The server's address must start with http:// or https://.", _UNSET)
    return Server(address, model, context, patience)


def drafted(brief: Brief, server: Server, voice: str, length: str) -> Drafted:
    """A draft of the session. One too long for the model's context is written in parts."""
    if not brief.facts:
        raise Refused("nothing_to_tell", "Nothing has happened in that session yet.", "Nothing was sent.")
    room = (server.context - _TOKENS_OF_INSTRUCTIONS) // 2
    headline, is_cut_off = "", False
    paragraphs: list[Paragraph] = []
    for at, facts in enumerate(_parts(brief, room * _BYTES_IN_A_TOKEN)):
        words = min(max(prompts.WORDS[length] * len(facts) // len(brief.facts), 30), room // _TOKENS_IN_A_WORD)
        rules = prompts.instructions(voice, words, is_first=not at)
        text, was_cut = _answer(server, rules, prompts.facts_text(brief, facts), room)
        part = from_text(text)
        headline, is_cut_off = headline or part.headline, is_cut_off or was_cut
        paragraphs += part.paragraphs
    if not paragraphs:
        raise Refused("model_failed", f"{server.host} answered with no recap.", f"Try another model. {_OR_PASTE}")
    return Drafted(Writeup(headline, tuple(paragraphs)), is_cut_off)


def _parts(brief: Brief, most_bytes: int) -> Iterator[list[Fact]]:
    part: list[Fact] = []
    size = 0
    for whole in brief.facts:
        fact = evolve(whole, text=whole.text.encode()[: most_bytes // 2].decode(errors="ignore"))
        is_a_new_scene = not part or fact.scene != part[-1].scene
        cost = len(fact.text.encode()) + _BYTES_AROUND_A_FACT + is_a_new_scene * len(fact.scene.encode())
        if part and (size + cost > most_bytes or (is_a_new_scene and size > 0.7 * most_bytes)):
            yield part
            part, size = [], 0
        part.append(fact)
        size += cost
    yield part


def _answer(server: Server, rules: str, facts: str, most_tokens: int) -> tuple[str, bool]:
    """An error's own words are never passed on, since a server may quote the key in them."""
    try:
        import openai
    except ImportError:
        hint = f'In the project\'s folder: pip install ".[ai]". {_OR_PASTE}'
        raise Refused("missing_extra", "Writing with a model needs the `ai` extra.", hint) from None

    key = os.environ.get("DHLOG_AI_KEY", "").strip() or "none"
    if not (key.isascii() and key.isprintable()):
        raise Refused("no_server", "DHLOG_AI_KEY holds a character that no key has.", "Copy it again.")
    try:
        with openai.OpenAI(base_url=server.address, api_key=key, timeout=server.patience, max_retries=0) as client:
            reply = client.chat.completions.create(
                model=server.model,
                messages=[{"role": "system", "content": rules}, {"role": "user", "content": facts}],
                max_tokens=most_tokens,
            )
        return (reply.choices[0].message.content or "").strip(), reply.choices[0].finish_reason == "length"
    except openai.APITimeoutError:
        trouble = f"did not answer in {server.patience:g} seconds", "Raise DHLOG_AI_TIMEOUT, or use a smaller model."
    except openai.APIConnectionError:
        trouble = "could not be reached, or hung up", "Check that it is running, and that DHLOG_AI_SERVER is right."
    except openai.APIStatusError as error:
        trouble = _refusal(error.status_code)
    except (openai.OpenAIError, AttributeError, IndexError, TypeError, ValueError):
        trouble = "did not answer as a model's server does", "Check DHLOG_AI_SERVER, which often ends with /v1."
    raise Refused("model_failed", f"{server.host} {trouble[0]}.", f"{trouble[1]} Nothing was changed.")


def _refusal(status: int) -> tuple[str, str]:
    if status in (401, 403):
        return "refused the key", "Set DHLOG_AI_KEY to one that it takes."
    if status == 404:
        return "has no such model or address", "Check DHLOG_AI_MODEL, and DHLOG_AI_SERVER, which often ends with /v1."
    if status in (402, 429):
        return "is limiting requests, or the account has no credit", "Wait a minute and try again."
    if status < 500:
        return (
            f"refused the request ({status})",
            "Check DHLOG_AI_MODEL, or if its context is small set DHLOG_AI_CONTEXT.",
        )
    return f"failed with an error of its own ({status})", "Look at its log, or try again."
