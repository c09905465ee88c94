"""The GM opens, starts and saves campaigns."""

from starlette.responses import JSONResponse, Response

from dh_cli.web.bodies import bytes_in
from dh_cli.web.calls import Call
from dh_events import NotUnderstood
from dh_events.errors import failure
from dh_events.history.records import GM


def change(call: Call) -> Response:
    """Does what the body says to `do`, and answers with the GM's token to the campaign that is then served."""
    call.require_gm()
    shelf, about = call.shelf, str(call.body.get("about"))
    with shelf.changing:
        match call.body.get("do"):
            case "start":
                shelf.start(about)
            case "open":
                shelf.open(about)
            case "sample":
                shelf.open_the_sample()
            case "take in":
                shelf.take_in(bytes_in(call.body, "data"))
            case "remove" if call.host.site.is_the_app:
                shelf.remove(about)
            case _:
                raise NotUnderstood("bad_request", "That cannot be done here.", "Reload the page.")
        return JSONResponse({"token": shelf.host.tokens.token(GM)})


def log(call: Call) -> Response:
    """The bytes of the campaign's log, or of the `file` that is asked for."""
    call.require_gm()
    path = call.shelf.path_of(str(call.query("file"))) if call.query("file") else call.campaign.path
    try:
        return Response(path.read_bytes(), media_type="application/octet-stream")
    except OSError as error:
        raise failure("read", path, error) from None
