"""Listening on the GM's screen: files that are dropped on it, the microphone, and clips of a recording."""

import re
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import TYPE_CHECKING

from attrs import Factory, define
from starlette.responses import JSONResponse, Response

from dh_cli.audio import extra, sources
from dh_cli.context import unreserved
from dh_cli.web.bodies import bytes_in, is_number
from dh_cli.web.calls import Call
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.wording.talk import about_strangers, outcome_of
from dh_events import NotUnderstood, limits
from dh_events.application.campaign import view_of
from dh_events.application.talk import transcript_files
from dh_events.application.talk.listener import Listener
from dh_events.application.talk.transcripts import Transcript, id_of
from dh_events.errors import failure
from dh_events.history.records import GM
from dh_events.speech.conversation.turns import Turn

if TYPE_CHECKING:
    from dh_cli.audio.recogniser import Recogniser

_MOST_UPLOAD_BYTES = 8 * 2**30


@define
class Microphone:
    """The model for live speech, loaded once. It hears one thing at a time, so that lines keep their order."""

    recogniser: "Recogniser | None" = None
    turn: Lock = Factory(Lock)


_MICROPHONE = Microphone()


def _folder_for(call: Call, listener: Listener) -> Path:
    return listener.transcripts.uploads() / id_of(str(call.body.get("upload")).encode(errors="replace"))


def piece(call: Call) -> Response:
    """Keeps one piece of a recording that is being sent. A piece may come twice."""
    call.require_gm()
    extra.require()
    name = re.sub(r"[^\w.#()-]+", " ", PurePosixPath(str(call.body.get("name"))).name)[-limits.NAME_LENGTH :].strip(
        " ."
    )
    name = unreserved(Path(name).stem or "track") + Path(name).suffix
    path, at = _folder_for(call, Listener(call.campaign)) / name, call.body.get("at")
    if type(at) is not int or not 0 <= at <= min(path.stat().st_size if path.exists() else 0, _MOST_UPLOAD_BYTES):
        raise NotUnderstood("bad_request", "That recording is too large, or did not arrive whole.", "Drop it again.")
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("r+b" if at else "wb") as file:
            file.seek(at)
            file.write(bytes_in(call.body, "data"))
    except OSError as error:
        raise failure("write", path, error) from None
    return JSONResponse({})


def listen(call: Call) -> Response:
    """Shows what a transcript or a recording would add, and with `confirmed` adds it."""
    call.require_gm()
    listener, stated = Listener(call.campaign), call.body.get("speakers")
    seats = {str(person): str(seat) for person, seat in stated.items() if seat} if isinstance(stated, dict) else {}
    name = PurePosixPath(str(call.body.get("name"))).name[-limits.NAME_LENGTH :].encode(errors="replace").decode()
    if "data" in call.body:
        transcript = sources.from_text(bytes_in(call.body, "data"), name)
    else:
        folder = _folder_for(call, listener)
        sent = list(folder.glob("*"))
        is_alone = len(sent) == 1 and sent[0].suffix.casefold() not in transcript_files.SUFFIXES
        transcript = sources.transcript_of(sent[0] if is_alone else folder, call.campaign, seats)
        transcript.name = name
    listening = listener.listen(transcript, seats, preview=not call.body.get("confirmed"))
    table, seated = view_of(call.campaign).table(), listener.seats_for(transcript.speakers, seats)
    html = TEMPLATES.fill(
        "listened",
        listening=listening,
        outcome=outcome_of(listening),
        strangers=about_strangers(listening) if listening.strangers else "",
        speakers=[(speaker, seated.get(speaker, "")) for speaker in transcript.speakers[: limits.SPEAKERS]],
        seats=[(GM, "The GM"), *((pc.id, pc.name) for pc in table.party)],
    )
    return JSONResponse({"html": html})


def hear(call: Call) -> Response:
    """The words in one breath. With the microphone `open`, they join its transcript and any facts are entered."""
    call.require_gm()
    extra.require()
    from dh_cli.audio.near_sounds import Vocabulary
    from dh_cli.audio.recogniser import FOR_LIVE_SPEECH, Recogniser
    from dh_cli.audio.sound import from_a_microphone

    samples, listener = from_a_microphone(bytes_in(call.body, "sound")), Listener(call.campaign)
    with _MICROPHONE.turn:
        _MICROPHONE.recogniser = _MICROPHONE.recogniser or Recogniser(None, FOR_LIVE_SPEECH)
        vocabulary = Vocabulary(view_of(call.campaign).table(), listener.transcripts.seats())
        words = _MICROPHONE.recogniser.words_in(samples, vocabulary)
        if not (words and call.body.get("open")):
            return JSONResponse({"words": words})
        id = id_of(str(call.body["open"]).encode(errors="replace"))
        transcript = listener.transcripts.load(id) or Transcript(id, "the microphone")
        transcript.turns.append(Turn(words))
        listening = listener.listen(transcript, is_live=True)
    return JSONResponse({"words": words, "html": TEMPLATES.fill("overheard", words=words, lines=listening.lines)})


def address_of_sound(call: Call, transcript: str) -> str:
    """Where the GM can play a recording. An `<audio>` cannot send her token, so the address holds a key."""
    path = f"/sound/{transcript}"
    return f"{path}?key={call.host.tokens.signature(GM, path)}"


def sound(call: Call) -> Response:
    """The clip between two milliseconds."""
    id, times = call.request.path_params["transcript"], [call.query(name) or "" for name in ("from", "to")]
    if call.host.tokens.signer_of(call.query("key") or "", f"/sound/{id}") != GM:
        return Response(status_code=HTTPStatus.UNAUTHORIZED)
    if not all(map(is_number, times)):
        raise NotUnderstood("bad_request", "`from` and `to` must be milliseconds.", "Reload the page.")
    return Response(sources.clip_of(Listener(call.campaign), id, *map(int, times)), media_type="audio/wav")
