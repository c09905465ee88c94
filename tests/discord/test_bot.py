"""The real library, against a simulated Discord."""

import asyncio
import sys
import threading

import discord
import pytest

from dh_cli.discord_bot import make_bot, transport
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.talk import Talk
from dh_cli.main import run
from dh_events.application import desk
from dh_events.application.campaign import scribe_of
from dh_events.application.tokens import Tokens
from tests.support import dhlog

DEFERRED = discord.InteractionResponseType.deferred_channel_message.value
SECRETS = ("Assassin", "Betrayal", "the mayor did it", "fudged", "poisoned", "Difficulty 13", "vs 13", "Warden HP")


async def test_a_session_with_a_correction_and_a_restart_keeps_every_secret(room, table):
    await room.ask(room.gm, "state", live=True)
    await room.ask(room.gm, "recap", each_session=True)
    for line in (
        "session start: The Weir",
        "foe add Assassin difficulty 15 hp 4 secret",
        "countdown add Betrayal 4 secret",
        "note secret: the mayor did it",
    ):
        await room.say(room.gm, line)
    early = await room.say(room.isra, "14 with fear")
    assert (early.public.splitlines()[0], table.fear) == ("**#9** Isra: 14 with Fear", 5)

    attack = await room.say(room.gm, "attack warden odo 15 secret: the blade is poisoned")
    hurt = await room.fill_in(room.gm, attack, "Damage", "9")
    await room.env.restart_bot(make_bot(table.path))
    await room.press(room.odo, hurt, "Armor")
    hit = await room.say(room.odo, "I attack the warden, 16 with hope")
    await room.fill_in(room.odo, hit, "Damage", "8")
    await room.say(room.gm, "attack assassin isra 18 damage 3")
    await room.say(room.gm, "ruling: I fudged that")

    preview = await room.say(room.gm, "amend 9 hope: fudged, misheard")
    assert (preview.public, "Preview" in preview.private) == ("", True)
    await room.press(room.gm, preview, "Apply it")
    await room.say(room.gm, "session end")
    for command in ("state", "sheet", "why", "recap"):
        told = (await room.ask(room.odo, command)).private
        assert [secret for secret in SECRETS if secret in told] == []
    replay = await room.ask(room.isra, "replay")

    assert (table.pc("Isra").hope, table.pc("Odo").hp_marked, table.state.foes["Warden"].hp_marked) == (3, 1, 2)
    page = (await replay.messages[0].attachments[0].read()).decode()
    everything = "\n".join([*room.seen_by_all, page])
    assert [secret for secret in SECRETS if secret in everything] == []
    assert sum("# Session 1: The Weir" in text for text in room.seen_by_all) == 2
    direct = [
        one.json["content"] for one in room.env.http_requests if one.method == "POST" and "/channels/" in one.path
    ]
    assert any("Warden HP marked 0 → 2" in text for text in direct)


async def test_without_a_seat_nothing_is_read_or_written(room, table):
    hit = await room.say(room.gm, "damage isra 8")
    asked = [("dh", {"line": "gain 1 fear"}), ("seat", {"user": room.isra, "pc": "odo"})]
    asked += [(name, {}) for name in ("roll", "state", "sheet", "why", "recap", "replay")]

    answers = [await room.ask(room.stranger, name, **options) for name, options in asked]
    answers += [await room.press(room.stranger, hit, label) for label in ("Armor", "Undo")]

    assert {(one.public, one.private.splitlines()[0]) for one in answers} == {("", "You have no seat at this table.")}
    assert await room.stranger.autocomplete(room.channel, "dh", "line", "attack ") == []
    assert "opens no seat" in (await room.ask(room.stranger, "join", token="guess")).private
    assert table.campaign.number == 5


async def test_a_seat_is_taken_by_its_link_and_ends_when_it_is_revoked(room, table):
    token = Tokens(table.campaign).token(table.pc("Isra").id)
    joined = await room.ask(room.stranger, "join", token=f"http://192.0.2.1:8412/#{token}")
    assert (joined.public, "Isra's seat" in joined.private) == ("", True)
    assert token not in table.path.with_suffix(".dhlog.discord").read_text()
    assert "for the GM" in (await room.ask(room.stranger, "seat", user=room.odo, pc="isra")).private

    dhlog("revoke", "isra", log=table.path)
    await room.ask(room.gm, "seat", user=room.odo)

    for member in (room.stranger, room.isra, room.odo):
        assert "no seat" in (await room.say(member, "14 with hope")).private


async def test_the_gms_first_answer_is_private_since_it_shows_what_was_typed(room):
    answer = await room.say(room.gm, "attack isra warden 15 hope damage 8")

    assert [one.ephemeral for one in answer.messages] == [True, False]
    assert ("Warden HP marked" in answer.private, "Warden HP marked" in answer.public) == (True, False)


async def test_a_secret_is_not_posted_at_all(room):
    for member, line in ((room.gm, "note secret: x"), (room.gm, "foe add Spy secret"), (room.isra, "note secret: y")):
        answer = await room.say(member, line)
        assert (answer.public, answer.labels[-1]) == ("", "Undo")


async def test_a_roll_comes_from_the_sheet_and_shows_both_faces(room, table):
    answer = await room.ask(room.isra, "roll", trait="agility", difficulty=12, experience="smug", story="leaps")

    rolled = next(event for event in table.campaign.actions()[-1].events if hasattr(event, "faces"))
    hope, fear = rolled.faces
    assert rolled.total == hope + fear + 2 + 2
    assert f"Hope die **{hope}** · 🟣 Fear die **{fear}**" in answer.public
    assert "Whose roll" in (await room.ask(room.gm, "roll")).private
    assert "acts only for Odo" in (await room.ask(room.odo, "roll", pc="Isra")).private
    assert "Odo attacks Warden" in (await room.ask(room.odo, "roll", target="Warden")).public
    assert "Odo" in (await room.ask(room.gm, "roll", pc="odo", edge="disadvantage", modifier=-1)).public


async def test_a_button_works_once_and_only_for_its_seat(room, table):
    hit = await room.say(room.gm, "damage isra 8")

    assert "another seat's" in (await room.press(room.odo, hit, "Armor")).private
    assert "own last line" in (await room.press(room.isra, hit, "Undo")).private
    armor = await room.press(room.isra, hit, "Armor")
    assert "no longer waiting" in (await room.press(room.isra, hit, "Armor")).private
    assert table.pc("Isra").armor_marked == 1

    await room.press(room.isra, armor, "Undo")
    assert table.pc("Isra").armor_marked == 0


async def test_a_features_offer_is_a_button(room, table):
    table.play("feature odo Brace: When you take damage, you can mark a Stress to halve the damage.")
    table.play("rule features auto")

    await room.press(room.odo, await room.say(room.gm, "damage odo 10"), "Use Odo's Brace")

    assert (table.pc("Odo").hp_marked, table.pc("Odo").stress_marked) == (1, 1)


async def test_a_question_is_private_and_only_one_answer_counts(room, table):
    asked = await room.say(room.isra, "I rolled a 14")
    assert (asked.public, asked.labels) == ("", ["Hope", "Fear", "A reaction roll", "Story", "Drop"])

    await room.press(room.isra, asked, "Fear")
    await room.press(room.isra, asked, "Fear")
    await room.press(room.isra, asked, "Hope")

    assert (table.campaign.number, table.fear) == (7, 5)


async def test_the_gm_settles_a_conflict_and_may_force_a_line(room, table):
    table.play("spend 4 fear")
    await room.press(room.gm, await room.say(room.gm, "spend 1 fear"), "It happened anyway")

    preview = await room.say(room.gm, "amend 4 2")
    assert preview.labels == ["Keep #5", "Drop #5"]
    done = await room.press(room.gm, await room.press(room.gm, preview, "Drop #5"), "Apply it")

    assert ("Amends" in done.public, table.fear) == (True, 1)


async def test_spending_anothers_hope_waits_for_them(room, table):
    asked = await room.say(room.isra, "roll isra 14 hope help odo")
    assert "Isra asks Odo" in asked.public

    assert "another seat's" in (await room.press(room.isra, asked, "Agree")).private
    await room.press(room.odo, asked, "Agree")

    assert table.pc("Odo").hope == 1


async def test_the_table_stays_up_to_date_whoever_writes(room, table):
    await room.ask(room.gm, "state", live=True)
    await room.env.restart_bot(make_bot(table.path))

    table.play("gain 3 fear")
    await room.env.advance_time(3)

    [board] = room.seen_by_all
    assert "Fear **7**" in board


async def test_a_missing_permission_says_what_to_give(room):
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)

    assert "give me View Channel, Send Messages" in (await room.ask(room.gm, "state", live=True)).private


async def test_it_defers_behind_a_held_lock(room, table):
    taken, release = threading.Event(), threading.Event()

    def hold():
        with scribe_of(table.campaign).log.locked():
            taken.set()
            release.wait(transport.PATIENCE_SECONDS + 0.5)

    threading.Thread(target=hold).start()
    await asyncio.to_thread(taken.wait)
    answer = await room.say(room.isra, "14 with hope")

    [first_word] = [one.json for one in room.env.http_requests if one.path.endswith("/callback")][-1:]
    assert (first_word["type"], "Isra: 14 with Hope" in answer.public) == (DEFERRED, True)


async def test_completion_offers_at_most_25_and_no_secret(room, table):
    table.play("foe add Eel x40 hp 1", "foe add Assassin secret")

    async def choices(member, typed):
        return [one["value"] for one in await member.autocomplete(room.channel, "dh", "line", typed)]

    assert len(await choices(room.isra, "attack isra e")) == 25
    assert await choices(room.isra, "attack isra ass") == ["attack isra ass"]
    assert await choices(room.gm, "attack isra ass") == ["attack isra ass", "attack isra Assassin"]
    assert await choices(room.gm, "note: " + "x" * 200) == []


async def test_long_text_is_split_and_pings_nobody(room):
    answer = await room.say(room.isra, f"note: @everyone <@{room.gm.id}> [a](http://x.example) " + "word " * 1_100)

    assert len(answer.messages) > 2
    assert not any(one.message.mentions or one.message.mention_everyone for one in answer.messages)
    assert "@everyone" not in answer.public and "://" not in answer.public


def test_a_repeated_interaction_is_recorded_once(table):
    game = Game(table.path)
    game.notebook.seat(7, "gm")

    first, second = (Talk(game).say(7, "gain 1 fear", "discord 123") for _ in range(2))

    assert (table.fear, first.is_repeated, second.is_repeated) == (5, False, True)


def test_the_command_says_what_is_missing(table, monkeypatch, capsys):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    assert run(["discord", "--log", str(table.path)]) == 1
    assert "DISCORD_TOKEN is not set" in capsys.readouterr().err

    monkeypatch.setitem(sys.modules, "discord", None)
    assert run(["discord", "--log", str(table.path)]) == 1
    assert "[discord]" in capsys.readouterr().err


@pytest.mark.parametrize(("error", "said"), [(discord.LoginFailure, "did not accept"), (OSError, "Cannot reach")])
def test_a_login_that_fails_never_shows_the_token(table, monkeypatch, capsys, error, said):
    async def login(self, token):
        raise error(token)

    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.setenv("DISCORD_TOKEN", "sesame")

    assert run(["discord", "--log", str(table.path)]) != 0
    printed = "".join(capsys.readouterr())
    assert (said in printed, "sesame" in printed) == (True, False)


async def test_a_correction_tells_the_channel_how_the_line_now_reads_and_no_more(room, table):
    table.play("attack isra warden 14 hope damage 8")

    unseen = await room.say(room.gm, "amend 5 damage 9")
    missed = await room.say(room.gm, "amend 5 10")

    assert unseen.public == ""
    assert "~~Isra attacks Warden: 14 with Hope, hit~~ Isra attacks Warden: 10 with Hope, miss" in missed.public


async def test_a_preview_that_is_overtaken_is_shown_again_with_its_choices(room, table):
    table.play("spend 4 fear")
    settled = await room.press(room.gm, await room.say(room.gm, "amend 4 2"), "Drop #5")
    await room.say(room.isra, "note: meanwhile")

    again = await room.press(room.gm, settled, "Apply it")
    assert (again.labels, table.fear) == (["Apply it"], 0)
    await room.press(room.gm, again, "Apply it")

    assert table.fear == 2


async def test_words_about_a_secret_stay_out_of_the_channel(room, table):
    table.play("foe add Spy x2 secret")

    await room.say(room.gm, "secretly the mayor poisons the well")
    await room.say(room.gm, "Isra spots the mayor and rolls 14")
    await room.say(room.gm, "damage isra 3 from spy1: the spy stabs")
    await room.ask(room.isra, "roll", story="palms the key", secret=True)

    assert [word for word in ("mayor", "spy", "palms") if word in " ".join(room.seen_by_all).lower()] == []
    assert "not one PC" in (await room.ask(room.gm, "seat", user=room.stranger, pc="gm")).private


async def test_the_recap_button_posts_the_session_that_ended(room):
    await room.say(room.gm, "session start: First")
    ended = await room.say(room.gm, "session end")
    await room.say(room.gm, "session start: Second")

    assert "# Session 1: First" in (await room.press(room.gm, ended, "Post the recap")).public


async def test_what_hints_suggest_can_be_typed(room, table):
    table.play('pc add "Old Tam" hope 4')
    asked = {"why fear": "Fear: 4", "why Old Tam hope": "Hope: 4", "help attack": "attack ", "help": "I mark a stress"}
    asked |= {"state": "Fear **4**", "history": "`#5` Old Tam joins", "sheet": "Evasion 12"}

    for line, said in asked.items():
        assert said in (await room.say(room.isra, line)).private


async def test_a_sender_who_takes_no_direct_messages_hears_through_the_gm(room, monkeypatch):
    await room.say(room.isra, "roll isra 14 hope help odo")
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)

    monkeypatch.setattr(desk, "SECONDS_TO_AGREE", -1)
    await room.wait()

    assert "Odo did not answer" in room.sent_directly_to(room.gm)
