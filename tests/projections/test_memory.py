"""The campaign's lists, the page to prepare from, and the journal."""

import io
import json
import re
import zipfile
from urllib.parse import unquote

import pytest

from dh_cli.pages.journal import journal
from dh_projections import memory, preparation, recap, replay
from tests.support import dhlog


@pytest.fixture
def story(table):
    table.play("session start: One", "npc Davrith: owes us a boat", "place Saltmarket: a town on stilts")
    table.play("thread: who rang the bell?", "npc Vell secret: is the traitor", "session end", "session start: Two")
    table.play("roll isra 15 hope vs 9: rows Davrith home", "clue: the ink is wet", "resolve 8: the drowned")
    table.play("loot odo: a brass key", "thread: where is the boat?", "session end", "clue prep: a second key")
    return table


def test_each_thing_is_listed_with_the_sessions_that_it_appeared_in(story):
    view = memory(story.campaign, audience="players")

    assert [(one.name, one.sessions) for one in view.people + view.places] == [
        ("Davrith", (1, 2)),
        ("Saltmarket", (1,)),
    ]
    assert [(one.status, one.sessions) for one in view.threads] == [("resolved", (1, 2)), ("open", (2,))]
    assert [one.name for one in view.clues + view.loot] == ["the ink is wet", "a brass key"]
    assert [said.text for said in recap(story.campaign).resolved] == ["Who rang the bell? The drowned."]


def test_a_search_finds_story_text_too_and_follows_a_correction(story):
    story.play("amend 12 5")

    found = dhlog("memory", "DAVRITH", log=story.path).stdout

    assert "Davrith: owes us a boat" in found
    assert "Isra tries to row Davrith home, but fails." in found
    assert "Saltmarket" not in found


def test_the_page_to_prepare_from(story):
    view = preparation(story.campaign)

    assert [one.name for one in view.threads + view.secrets] == ["where is the boat?", "Vell"]
    assert [(share.name, share.rolls) for share in view.spotlight] == [("Odo", 0), ("Isra", 1)]
    assert [one.line for one in view.waiting] == ["clue: a second key"]
    story.play("session start", view.waiting[0].line)
    assert preparation(story.campaign).waiting == ()
    assert "Where we stopped" in dhlog("prep", log=story.path).stdout


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("prep: the bridge is out", "note prep: the bridge is out"),
        ("prep npc Vell, a spy", "npc Vell prep: a spy"),
        ("we learn that the ink is wet", "clue: the ink is wet"),
        ("We arrive at Saltmarket, a town on stilts", "place Saltmarket: a town on stilts"),
        ('the Warden says "leave"', 'quote Warden: "leave"'),
    ],
)
def test_story_words_in_sentences(table, said, line):
    assert dhlog(*said.split(), log=table.path).returncode == 0
    assert table.campaign.records()[-1].line == line


def test_state_stays_one_screen_however_many_threads_are_open(table):
    table.play(*(f"thread: {'why ' * 60}{n}?" for n in range(60)))

    rows = dhlog("state", log=table.path).stdout.splitlines()

    assert len(rows) <= 24
    assert max(map(len, rows)) <= 100
    assert rows[-1] == "And 57 more: memory threads"


@pytest.mark.parametrize("format", ["md", "html"])
def test_every_link_in_a_journal_leads_to_one_of_its_files(story, tmp_path, format):
    story.play('npc "../CON"', "npc nul", 'place "A/B: <c>"', 'place "a b c"', 'npc "[[x]]|#"')
    folder = tmp_path / "journal"

    assert dhlog("journal", folder, "--format", format, log=story.path).returncode == 0

    files = {path.resolve() for path in folder.rglob(f"*.{format}")}
    assert len(files) == 13
    links = set()
    for path in files:
        text = path.read_text(encoding="utf-8")
        links |= {folder / f"{link}.md" for link in re.findall(r"(?<!\\)\[\[([^|]+)\|", text) if format == "md"}
        links |= {path.parent / unquote(link) for link in re.findall(r'<a href="([^"]+)"', text)}
        assert "Vell" not in text
    assert {link.resolve() for link in links} == files


def test_a_journal_never_overwrites_an_edit_in_silence(story, tmp_path):
    folder = tmp_path / "journal"
    dhlog("journal", folder, log=story.path)
    edited, secret = folder / "People/Davrith.md", folder / "Places/Saltmarket.md"
    edited.write_text("Mine.", encoding="utf-8")
    story.play("npc Davrith: has drowned", "retell 7 secret")

    for _ in range(2):
        assert "Kept as you edited them: People/Davrith.md" in dhlog("journal", folder, log=story.path).stdout
        assert edited.read_text(encoding="utf-8") == "Mine."
        assert "drowned" in (folder / "People/Davrith (new).md").read_text(encoding="utf-8")
    assert not secret.exists()
    assert "another campaign, format or audience" in dhlog("journal", folder, "--gm", log=story.path).stderr
    assert json.loads(dhlog("journal", folder, "--overwrite", "--json", log=story.path).stdout)["removed"]
    assert "drowned" in edited.read_text(encoding="utf-8")


def test_the_screens_have_the_journal_and_keep_the_gms_pages_from_players(story, serve):
    server = serve("--log", story.path)
    isra = server.token_for("Isra")
    links = re.findall(r'href="(/[^"]+)"', server.get("/ui/pad/sessions", isra).text)

    archive = zipfile.ZipFile(io.BytesIO(server.client.get(links[1]).content))

    assert "People/Davrith.md" in archive.namelist()
    assert not [link for link in links if "/gm/" in link or "prep" in link]
    assert "Vell" not in server.get("/ui/pad/memory", isra).text
    assert "Vell" in server.get("/ui/pad/memory?text=traitor", server.gm).text
    assert server.get("/ui/pad/prepared", isra).status_code == 403


def test_a_replay_marks_a_correction_and_only_the_gms_says_what_was_first_entered(table):
    table.play(
        "attack warden isra 15", "damage isra 9", "roll odo 9 fear", "amend 5 16: misheard", "undo 7", "ruling: so"
    )

    [theirs], (mine, ruling) = replay(table.campaign).beats[4:], replay(table.campaign, audience="gm").beats[4:]

    assert (theirs.also, theirs.corrected, theirs.first_entered, theirs.struck) == ((6, 8, 7, 9), True, None, ())
    assert (mine.first_entered, mine.struck) == ("attack warden isra 15", ("roll odo 9 fear",))
    assert ruling.gm_only


def test_people_and_places_that_the_story_names_get_pages(table):
    table.play("session start", "note: an old ferryman, Tobin, rows us out", "note: we sleep in Saltmarket")
    table.play("thread: where does Tobin go at night?", "session end", "session start")
    table.play("note: Tobin waits for Odo in Saltmarket", "note: Rain falls on the Warden", "note: Rain stops play")

    view = memory(table.campaign, audience="players")
    page = journal(table.campaign, "players", "md")["People/Tobin.md"]

    assert [(one.name, one.sessions) for one in view.places] == [("Saltmarket", (1, 2))]
    assert (view.people[0].name, view.people[0].sessions) == ("Tobin", (1, 2))
    assert re.search(
        "Last seen.*Session 2.*waits for Odo.*Still open.*go at night.*Every mention.*ferryman", page, re.S
    )


def test_a_name_that_only_secrets_hold_is_the_gms(table):
    table.play("note secret: the spy Corvin lies", "note secret: so Corvin must die")

    assert [(one.name, one.secret) for one in memory(table.campaign).people] == [("Corvin", True)]
    assert memory(table.campaign, audience="players").people == ()


@pytest.mark.parametrize("line", ['join Maud "Reeve Maud"', 'rename Maud "Reeve Maud"'])
def test_two_names_are_offered_as_one_and_can_be_joined(table, line):
    table.play('npc "Reeve Maud": keeps the weir', "npc Maud: owes us a boat")
    assert [one.line for one in memory(table.campaign).alike] == ['join Maud "Reeve Maud"']

    table.play(line)

    [maud] = memory(table.campaign, audience="players").people
    assert (maud.name, maud.also, len(maud.notes)) == ("Reeve Maud", ("Maud",), 2)
    assert memory(table.campaign).alike == ()
    table.play("undo")
    assert len(memory(table.campaign).people) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ["npc Heron", "join Heron Vell secret"],
        ["npc Heron secret", "join Heron Vell"],
        ["note secret: so Heron lies", "join Heron Vell"],
    ],
)
def test_a_secret_identity_is_not_joined_for_the_players(table, lines):
    table.play("npc Vell", *lines)

    assert [one.also for one in memory(table.campaign).people] == [("Heron",)]
    assert not any(one.also for one in memory(table.campaign, audience="players").people)
    assert "Heron is" not in dhlog("history", "--players", log=table.path).stdout


def test_the_story_so_far_has_each_session_and_no_secret(story):
    text = dhlog("recap", "--so-far", log=story.path).stdout

    assert re.search("Session 1: One.*Session 2: Two.*rows Davrith home.*Who is who.*Where is the boat", text, re.S)
    assert "Vell" not in text
