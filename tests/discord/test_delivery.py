"""What arrives in the channel, and how it catches up."""

import asyncio
import re

import pytest
from support import pictures
from support.discord_server import RETRY, playing

from rulewright.table import scenes
from rulewright.table.picture_sizes import Prepared, Size
from rulewright.table.pictures import Picture
from rulewright.table.plan_pictures import plan_png
from rulewright.table.table import EVERY_PLAYER

pytestmark = pytest.mark.anyio


def add_picture(table, name, colour):
    table.album.add(name, "referee", Prepared(60, 40, {Size.PHONE: pictures.plain(colour)}))
    picture = Picture(name, f"{name}.png", 60, 40)
    table.enact("referee", "picture", lambda scene: scenes.add_picture(scene, picture))


def numbers(group):
    return [int(each) for each in re.findall(r"Referee:\W* No\. (\d+)", group.said)]


async def test_scenes_passages_and_handouts_arrive_with_their_pictures():
    async with playing("timelord") as group:
        for name, colour in (("traitor", "red"), ("map", "blue")):
            add_picture(group.table, name, colour)
        text = "# A\n## The yard\n> Rain **falls**. ![](traitor.png)\n\nA secret.\n"
        text += "## Handout: Map\n![](map.png)\n"
        await group.send(group.referee, "adventure", text=text)
        await group.type(group.gm, "scene", "The yard")
        await group.send(group.referee, "read-aloud")
        await group.type(group.gm, "show", "Map")
        *_, scene, passage, handout = group.messages
        assert scene.content == "## The yard"
        assert passage.content == "> Rain **falls**."
        assert handout.content == "**The referee shows a handout: Map**"
        for message, colour in ((passage, "red"), (handout, "blue")):
            [file] = message.attachments
            assert (file.filename, await file.read()) == ("picture-1.png", pictures.plain(colour))


async def test_the_revealed_plan_is_one_picture_that_is_replaced_when_players_see_it_change():
    async with playing("timelord") as group:
        text = "# A\n## In\n- Plan: Keep\n- Party: Gate\n- Cast: Spy at Gate (hidden)\n"
        text += "## Character: Ada (party)\n## Character: Spy\n## Plan: Keep\nGate - Yard - Crypt\n"
        await group.send(group.referee, "adventure", text=text)
        await group.send(group.referee, "scene", name="In")

        def plan():
            [message] = (each for each in group.messages if each.attachments)
            return message

        first = plan()
        assert first.content == "**The plan**\n-# Gate: Ada"
        assert await first.attachments[0].read() == plan_png(group.table, EVERY_PLAYER)()
        await group.send(group.referee, "place", who="Spy", area="Crypt")
        assert plan().id == first.id
        await group.send(group.referee, "place", who="Ada", area="Yard")
        assert plan().content == "**The plan**\n-# Yard: Ada"


async def test_a_long_passage_with_many_pictures_is_split_and_loses_nothing():
    async with playing("timelord") as group:
        for number in range(12):
            add_picture(group.table, f"p{number}", "teal")
        words, count = [f"word_{number}" for number in range(600)], len(group.messages)
        text = " ".join(words + [f"![](p{number}.png)" for number in range(12)])
        await group.send(group.referee, "read-aloud", text=text)
        messages = group.messages[count:]
        assert re.findall(r"word_\d+", group.said.replace("\\", "")) == words
        assert all(len(it.content) <= 2000 for it in messages)
        assert [len(it.attachments) for it in messages[-2:]] == [10, 2]


async def test_nobodys_text_can_mention_anyone():
    async with playing("timelord") as group:
        ann = await group.player("Ann")
        role = group.guild.create_role("Players")
        text = f"@everyone @here {ann.mention} {role.mention}"
        eve = group.evening.join("@everyone")
        await group.send(eve, "add", name=ann.mention)
        for line in (text, f"`{text}`", f"/r 1 # {text}", f"/w Ann {text}"):
            await group.send(eve, "say", text=line)
        await group.type(ann, "test", text)
        await group.member("Zed").slash(group.channel, "roll", text=f"1 # {text}")
        bodies = [it.json.get("data", it.json) for it in group.env.http_requests if isinstance(it.json, dict)]
        messages = [body for body in bodies if body.get("content")]
        assert sum("everyone" in body["content"] for body in messages) >= 6
        for body in messages:
            assert body["allowed_mentions"] == {"parse": []}
            assert not re.search("@everyone|@here|<@[!&0-9]", body["content"])


async def test_a_correction_edits_its_message_for_its_readers_or_else_is_sent_afresh(tmp_path):
    async with playing("timelord", path=tmp_path / "store") as group:
        ann, posts = await group.player("Ann"), []
        for text in ("Teh door [[1]]", "/w Ann Teh key", "Teh wall"):
            await group.send(group.referee, "say", text=text)
            posts.append(group.referee.events[-1]["id"])
        await group.messages[-1].delete()
        await group.restart()
        for post, text in zip(posts, ("The door", "The key", "The wall"), strict=True):
            await group.send(group.referee, "correct", event=post, text=text)
        assert [message.content for message in group.messages[-3:]] == [
            "**Referee:** The door\n-# Corrected",
            "-# 🎲 1 = 1",
            "**Referee:** The wall\n-# Corrected",
        ]
        [whisper] = group.direct(ann)
        assert whisper.content.endswith("**Referee to Ann:** The key\n-# Corrected")


async def test_after_an_outage_it_catches_up_in_order_and_the_table_plays_on(tmp_path):
    async with playing("tugs", path=tmp_path / "store") as group:
        group.fail(group.channel, status=503)
        for number in range(60):
            await group.send(group.referee, "say", text=f"{'/r 1 # ' if number % 4 else ''}No. {number}")
        attempts = [it for it in group.env.http_requests if "No. " in str(it.json)]
        assert len(attempts) == 1
        assert "cannot be reached" in (await group.dialog(group.referee)).text
        group.mend()
        await group.env.advance_time(RETRY)
        assert numbers(group) == list(range(60))
        assert len(group.messages) == 1 + 30  # Rolls that follow each other share a message.

        await group.restart(meanwhile=lambda: group.referee("say", text="No. 60"))
        assert numbers(group) == list(range(61))


@pytest.mark.parametrize("then", ["retry", "restart"])
async def test_a_message_that_arrived_though_its_reply_was_lost_is_not_sent_again(then, tmp_path):
    async with playing("tugs", path=tmp_path / "store") as group:
        await group.send(group.referee, "say", text="No. 1")
        http = group.env.bot.http
        request = http.request

        async def losing_the_reply(*arguments, **options):
            http.request = request
            await request(*arguments, **options)
            raise ConnectionResetError

        http.request = losing_the_reply
        await group.send(group.referee, "say", text="No. 1")
        await group.send(group.referee, "say", text="No. 2")
        assert numbers(group) == [1, 1]
        await (group.restart() if then == "restart" else group.env.advance_time(RETRY))
        assert numbers(group) == [1, 1, 2]


async def test_a_permission_that_is_lost_says_what_to_do_and_loses_nothing(caplog):
    async with playing("tugs") as group:
        group.fail(group.channel, status=403, code=50013)
        await group.send(group.referee, "say", text="No. 1")
        answer, dialog = await group.type(group.gm, "say", "No. 2"), await group.dialog(group.referee)
        assert all("It needs View Channel, Send Messages" in it for it in (answer, dialog.text, caplog.text))
        assert len(caplog.records) == 1
        group.mend()
        assert await group.type(group.gm, "say", "No. 3") == ""
        assert numbers(group) == [1, 2, 3]


async def test_a_message_that_discord_will_never_take_holds_up_no_other():
    async with playing("tugs") as group:
        group.env.inject_error("POST", f"/channels/{group.channel.id}/messages", status=400, code=200000)
        for number in (1, 2):
            await group.send(group.referee, "say", text=f"No. {number}")
        assert "Discord refused a message" in group.messages[-2].content
        assert numbers(group) == [2]


async def test_commands_from_many_threads_arrive_once_each_in_the_logs_order():
    async with playing("tugs") as group:
        lines = (f"/r 1 # No. {number}" for number in range(100))
        await asyncio.gather(*(asyncio.to_thread(group.referee, "say", text=line) for line in lines))
        await group.env.settle()
        assert numbers(group) == [int(it.split()[-1]) for it in group.referee.story if "Referee: No." in it]
        assert len(numbers(group)) == 100
