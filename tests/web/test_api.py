"""The server, over HTTP: lines, the stream, seats and the checks before every request."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from dh_events import Campaign
from dh_projections import to_json
from tests.projections.test_secrets import LEAK, SECRETS
from tests.support import dhlog


def messages(server, token, count, after, meanwhile=lambda: None):
    headers = {"Authorization": f"Bearer {token}"}
    if after is not None:
        headers["Last-Event-ID"] = str(after)
    with server.client.stream("GET", "/api/v1/events", headers=headers) as response:
        data = (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))
        first = next(data)
        meanwhile()
        return [first, *(next(data) for _ in range(count - 1))]


def test_a_line_is_answered_by_its_receipt_and_a_refusal_by_its_error(table, server):
    taken, refused, unread = (server.post(line, server.gm) for line in ("roll isra 9 fear", "spend 9 fear", "rol"))

    assert (taken.status_code, taken.json()["number"]) == (200, 5)
    assert (refused.status_code, refused.json()["code"]) == (409, "not_enough_fear")
    assert (unread.status_code, unread.json()["code"]) == (400, "unknown_word")
    assert server.get("/api/v1/state", server.gm).json() == to_json(table.state)


def test_conflicts_are_refused_until_the_line_settles_them(table, server):
    table.play("gain 4 fear", "spend 7 fear")

    refused = server.post("undo 5", server.gm)

    assert (refused.status_code, refused.json()["code"]) == (409, "conflicts")
    assert server.post("undo 5 --drop 6", server.gm).json()["number"] == 7


def test_a_line_that_cannot_be_split_is_quoted_in_its_error(server):
    assert server.post('npc "Old Tam', server.gm).json()["line"] == 'npc "Old Tam'


def test_only_the_gm_is_offered_force(server):
    gm, isra = (
        server.post("spend isra 5 hope", token, path="/ui/line", tapped=True).json()
        for token in (server.gm, server.token_for("Isra"))
    )

    assert gm["forced"] == "spend isra 5 hope force"
    assert (isra["forced"], isra["hint"]) == ("", "Ask the GM.")


def test_retries_with_one_key_record_once(table, server):
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: server.post("gain 1 fear", server.gm, key="tap").json()["number"], range(8)))

    assert (answers, table.fear) == ([5] * 8, 5)


def test_the_stream_follows_any_writer_and_resumes(table, server):
    greeting, news = messages(server, server.gm, 2, None, lambda: table.play("gain 1 fear"))
    table.play("gain 1 fear", "undo")

    assert (greeting["number"], news["number"], news["state"]["fear"]) == (4, 5, 5)
    assert [message["number"] for message in messages(server, server.table, 2, 5)] == [6, 7]


def test_each_seat_is_refused_what_is_not_its_own(table, server):
    isra = server.token_for("Isra")
    table.play("attack warden odo 15 damage 9", "attack warden isra 15 damage 9 reaction", "countdown add Flood 4")
    theirs = [
        "roll odo 14 hope",
        "armor odo",
        "gain 1 fear",
        "attack warden isra 3",
        "damage warden 9",
        "mark party 1 stress",
        "roll isra 14 hope help odo",
        "roll isra 14 hope cost odo 1 hope",
        "spend isra 9 hope force",
        "set isra hope 6",
        "pc edit isra hp 9",
        "tick flood",
        "session end",
        "undo",
        "undo 5",
        "redo",
        "amend 6 3",
        "insert after 5 armor isra",
        "attack isra warden 13 hope --preview",
        "roll isra --thrown 12,12",
        'import x: {"blocks": []}',
    ]

    assert {line: server.post(line, isra).status_code for line in theirs} == dict.fromkeys(theirs, 403)
    assert server.post("note: hello", server.table).status_code == 403
    for path in ("/ui/pad/share", "/ui/pad/fix?number=5", "/ui/pad/foe", "/ui/page/recap?gm=1"):
        assert [server.get(path, token).status_code for token in (isra, server.table)] == [403, 403]
    assert server.post("roll", isra, path="/ui/hint").status_code == 403
    assert table.campaign.number == 7
    own = ["armor isra", "attack isra warden 15 hope", "damage warden 8", "spend isra 1 hope"]
    assert [server.post(line, isra).status_code for line in own] == [200] * 4


def test_a_player_undoes_only_their_own_last_line(table, server):
    isra = server.token_for("Isra")
    server.post("roll isra 12 hope", isra)
    server.post("roll isra 13 hope", isra)
    table.play("roll odo 12 hope")

    assert [server.post("undo", isra).status_code for _ in range(2)] == [200, 403]
    assert (table.pc("Isra").hope, table.pc("Odo").hope) == (3, 3)


def test_undo_from_a_stale_screen_takes_nothing(table, server):
    table.play("roll isra 12 hope", "roll odo 12 hope")

    assert server.post("undo", server.gm, path="/ui/line", seen=5).json()["code"] == "stale"
    assert server.post("undo --seen 5", server.gm).status_code == 409
    assert table.campaign.number == 6


def test_without_a_token_nothing_is_read_or_written(table, server):
    for path in ("/api/v1/state", "/api/v1/events", "/ui/screen", "/ui/pad/share", "/ui/page/recap"):
        answers = [server.client.get(path), server.get(path, "wrong")]
        assert [(answer.status_code, "Isra" in answer.text) for answer in answers] == [(401, False)] * 2
    assert server.post("gain 1 fear", "wrong").status_code == 401
    assert "Isra" not in server.client.get("/").text


def test_host_and_origin_are_checked(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert server.get("/api/v1/state", server.gm, Host="elsewhere.example").status_code == 400
    assert server.get("/api/v1/state", server.gm, Origin="http://elsewhere.example").status_code == 403
    assert server.get("/api/v1/state", server.gm, Origin=server.url).status_code == 200


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"[", 400),
        (b"[" * 50_000, 400),
        (b'{"line": 3}', 400),
        (b'{"line": "note: \\ud800"}', 400),
        (b'{"line": "undo", "preview": true}', 400),
        (b" " * 70_000, 413),
    ],
    ids=range(6),
)
def test_a_bad_body_gets_a_clear_error(server, body, status):
    answer = server.client.post("/api/v1/lines", content=body, headers={"Authorization": f"Bearer {server.gm}"})

    assert (answer.status_code, bool(answer.json()["hint"])) == (status, True)


def test_a_flood_is_refused_without_holding_up_the_gm(server):
    isra = server.token_for("Isra")

    assert any(server.post("nonsense", isra).status_code == 429 for _ in range(400))
    assert server.post("gain 1 fear", server.gm).status_code == 200


@pytest.mark.parametrize(
    "line", ["import test.dhlog", "run script.dh", "export", "fork", "replay --html out.html", "new Other"]
)
def test_a_line_from_the_web_cannot_touch_files(server, tmp_path, line):
    before = set(tmp_path.rglob("*"))

    assert server.post(line, server.gm).status_code == 400
    assert set(tmp_path.rglob("*")) == before


def test_tokens_outlast_a_restart_stay_out_of_the_log_and_can_be_revoked(table, serve):
    first = serve("--log", table.path, "--verbose")
    isra = first.token_for("Isra")
    first.post("roll isra 12 hope", isra)
    diagnostics = first.stop()

    second = serve("--log", table.path)

    assert "event='request'" in diagnostics
    assert not any(token in diagnostics or token.encode() in table.path.read_bytes() for token in (first.gm, isra))
    assert (second.gm, second.get("/api/v1/state", isra).status_code) == (first.gm, 200)
    dhlog("revoke", "isra", log=table.path)
    assert [second.get("/api/v1/state", token).status_code for token in (isra, second.gm)] == [401, 200]


def test_no_secret_leaves_the_server(empty, serve):
    empty.campaign.run(SECRETS.replace("remove xyzzydoom", "countdown add XyzzyTrap 9 secret"))
    server = serve("--log", empty.path)
    isra = server.token_for("Isra")
    lines = [
        "attack isra warden 14 hope",
        "attack isra warden crit damage 3",
        "roll isra 9 hope vs warden",
        "undo",
        "roll isra 9 hope for xy",
        "roll isra 9 hope for",
        "tick q",
        "foe add q phase q",
        "use warden q",
        "rename q r",
        "attack warden isra 3",
        "resolve 99",
        "amend 16",
        "amend 16 q",
    ]

    sent = [server.post(line, isra, path=path).text for line in lines for path in ("/api/v1/lines", "/ui/line")]
    for token in (isra, server.table):
        sent += [server.get(path, token).text for path in ("/api/v1/state", "/ui/screen", "/ui/pad/roll?who=1.0")]
        sent.append(json.dumps(messages(server, token, empty.campaign.number, 0)))

    assert not LEAK.findall("\n".join(sent))


def test_a_log_replaced_under_the_server_is_a_clear_error_and_is_not_written(table, server, tmp_path):
    other = Campaign.create(tmp_path / "other.dhlog", "Other").path
    shutil.move(table.path, tmp_path / "kept")
    shutil.copy(other, table.path)

    answer = server.post("gain 1 fear", server.gm)

    assert (answer.status_code, answer.json()["code"]) == (503, "replaced")
    assert table.path.read_bytes() == other.read_bytes()
    shutil.move(tmp_path / "kept", table.path)
    assert server.post("gain 1 fear", server.gm).json()["number"] == 5
