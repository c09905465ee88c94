"""The desktop's list of campaigns."""

from base64 import b64encode

from dh_events import Campaign
from tests.support import dhlog


def change(server, token, **body):
    return server.client.post("/ui/campaigns", json=body, headers={"Authorization": f"Bearer {token}"})


def test_several_are_listed_and_no_token_reaches_from_one_into_another(serve, tmp_path):
    for name in ("Ash", "Birch"):
        Campaign.create(tmp_path / f"logs/{name}.dhlog", name)
    server = serve()
    assert "Open Birch" in server.get("/ui/screen", server.gm).text

    ash = change(server, server.gm, do="open", about="Ash.dhlog").json()["token"]
    birch = change(server, ash, do="open", about="Birch.dhlog").json()["token"]

    assert [server.post("gain 1 fear", token).status_code for token in (ash, birch)] == [401, 200]
    assert birch in server.get("/ui/screen", ash).text
    assert birch not in server.get("/ui/screen", "a stranger").text
    assert server.get("/ui/log", birch).content == (tmp_path / "logs/Birch.dhlog").read_bytes()


def test_only_the_gm_may_and_only_listed_files(table, server, tmp_path):
    Campaign.create(tmp_path / "elsewhere/other.dhlog", "Other")

    for token in (server.table, server.token_for("Isra")):
        assert change(server, token, do="sample").status_code == server.get("/ui/log", token).status_code == 403
    assert change(server, server.gm, do="open", about="elsewhere/other.dhlog").status_code == 404
    assert server.get(f"/ui/log?file={table.path.name}.seats", server.gm).status_code == 404
    assert change(server, server.gm, do="remove", about=table.path.name).status_code == 400


def test_a_file_that_is_sent_never_costs_a_line(table, server, tmp_path):
    def take_in(token, data):
        return change(server, token, do="take in", data=b64encode(data).decode())

    older = table.path.read_bytes()
    (tmp_path / "away").mkdir()
    (tmp_path / "away/copy.dhlog").write_bytes(older)
    Campaign.open(tmp_path / "away/copy.dhlog").do("note: played elsewhere")
    table.play("note: played here")
    ours = table.path.read_bytes()

    assert "not a dh-events campaign" in take_in(server.gm, b"hello").json()["message"]
    assert take_in(server.gm, older).json()["token"] == server.gm
    token = take_in(server.gm, (tmp_path / "away/copy.dhlog").read_bytes()).json()["token"]

    assert table.path.read_bytes() == ours
    assert "played elsewhere" in server.get("/ui/screen", token).text


def test_an_earlier_link_does_not_get_round_a_revoked_one(serve, tmp_path):
    for name in ("Ash", "Birch"):
        Campaign.create(tmp_path / f"logs/{name}.dhlog", name)
    server = serve()
    change(server, server.gm, do="open", about="Ash.dhlog")

    dhlog("revoke", "all", log=tmp_path / "logs/Ash.dhlog")

    assert "This link has no seat" in server.get("/ui/screen", server.gm).text
