"""Two games that differ only in their secrets give the players the same bytes."""

import io
import json
import re
from contextlib import redirect_stdout

import pytest

from dh_cli.main import run
from dh_cli.web.pads.forms import FORMS
from dh_events import CampaignError
from dh_projections import narrate, state, to_json
from tests.projections.twins import twins
from tests.support import scale

COMMANDS = [
    "state --players", "state --players --json", "state --players --at 25 --json",
    "state --players --at 25 --as-seen --json", "history --players --json", "why fear --players --json",
    "why isra stress --players --json", "why isra token taint --players --json", "memory --players --json",
    "memory notes --players", "recap --full", "recap --format html", "recap --format json", "recap --format discord",
    "replay --json", "stats --json", "stats --format html", "stats --format csv",
]  # fmt: skip
TRIES = [
    "roll isra 12 hope",
    "attack isra zzz 15 hope",
    "use isra zzz",
    "clear isra zzz",
    "give odo zzz",
    "Isra hits it",
]


def printed(campaign, command):
    with redirect_stdout(output := io.StringIO()):
        assert run(["--log", str(campaign.path), *command.split()]) == 0
    return output.getvalue()


def saved(campaign):
    folder = campaign.path.parent / "out"
    printed(campaign, f"journal {folder}")
    printed(campaign, f"replay --html {folder / 'replay.html'}")
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}


def answer_to(campaign, line):
    try:
        return to_json(narrate(campaign.do(line, by="Isra"), "players"))
    except CampaignError as error:
        return error.to_json()


@pytest.mark.parametrize("seed", range(scale(12, 300)))
def test_every_command_file_and_answer_is_the_same(tmp_path, seed):
    one, other = twins(tmp_path, seed)

    assert to_json(state(one)) != to_json(state(other))
    for command in COMMANDS:
        assert printed(one, command) == printed(other, command), command
    assert saved(one) == saved(other)
    for line in TRIES:
        assert answer_to(one, line) == answer_to(other, line), line


def served(server, token, last):
    paths = ["/api/v1/state", "/ui/screen", "/ui/screen?overlay=1"]
    paths += [f"/ui/pad/{name}?who=1.0" for name in FORMS]
    answers = {path: server.get(path, token).text for path in paths}
    with server.client.stream("GET", "/api/v1/events?after=0", headers={"Authorization": f"Bearer {token}"}) as stream:
        for row in (row for row in stream.iter_lines() if row.startswith("data:")):
            number = json.loads(row[5:])["number"]
            answers[number] = row
            if number == last:
                break
    # A server makes up its own version, and its pages' addresses are signed with a seat's token.
    return {key: re.sub(r'data-version="[^"]*"|key=\w+', "", text) for key, text in answers.items()}


@pytest.mark.parametrize("seed", range(scale(2, 20)))
def test_every_route_and_stream_is_the_same(tmp_path, serve, seed):
    seen = []
    for game in twins(tmp_path, seed, steps=90):
        server = serve("--log", game.path)
        seen.append([served(server, token, game.number) for token in (server.table, server.token_for("Isra"))])

    assert seen[0] == seen[1]
