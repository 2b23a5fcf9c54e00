"""A channel gets only what every player may see, and the rest goes to its readers alone."""

import re

import pytest
from support.adventures import TOWER
from support.discord_server import RETRY, buttons, playing, tap, told

pytestmark = pytest.mark.anyio

CLOSED = {"status": 403, "code": 50007}


async def sent_to_the_channel(secret, times):
    """Play an evening, and return all that the bot asked Discord to do in the channel."""
    async with playing("timelord") as group:
        referee, bob = group.referee, group.evening.join("Bob")
        await group.env.settle()  # Or that line might share a message with the next.
        ann = await group.player("Ann", "Tegan")

        async def secrets():
            for number in range(times):
                await group.send(referee, "add", name=f"{secret} {len(referee.view.characters)}")
                await group.send(referee, "say", text=f"/w Ann It is the {secret}")
                await group.send(bob, "say", text=f"/br {number + 1} # {secret}")
                await group.type(ann, "whisper", secret, name="Bob")
                await group.type(ann, "gmroll", f"{number} # {secret}")
                await group.send(
                    referee, "new-handout", name=f"{secret} {referee.events[-1]['id']}", text=secret, to="Ann"
                )
                await group.send(
                    referee,
                    "ask",
                    who="Tegan",
                    using="TARDIS",
                    difficulty=3,
                    reason=secret,
                    shown="privately",
                )

        await group.send(referee, "adventure", text=TOWER.replace("the mat", f"the {secret}"))
        await secrets()
        await group.send(referee, "scene", name="The courtyard", id="scene")
        await group.send(referee, "read-aloud", id="aloud")
        await secrets()
        await group.send(
            referee, "ask", who="Tegan", using="Running", difficulty=20 + times, secret=True, id="ask"
        )
        await secrets()
        await group.type(ann, "say", "Run!")
        await group.send(referee, "show", handout="Signal log", id="show")
        await tap(ann, group.prompts[-1], "Roll")

        assert (secret in str([it.content for it in group.direct(ann)])) == bool(times)
        requests = (it for it in group.env.http_requests if f"/channels/{group.channel.id}/" in it.path)
        sent = [(it.method, {**(it.json or {}), "nonce": ""}) for it in requests]
        # Discord's own ids count up, and the rest of a button's address is a hash of a random id.
        return re.sub(r"'custom_id': '[^']*'", "", str(sent))


async def test_two_evenings_that_differ_only_in_secrets_send_the_channel_the_same():
    plain = await sent_to_the_channel("butler", 0)
    assert all(words in plain for words in ("Rain falls", "Run!", "Landfall", "Roll: Running", "Failure"))
    assert await sent_to_the_channel("vicar", 2) == plain


async def test_whispers_blind_rolls_and_private_handouts_go_to_their_readers_alone():
    async with playing("timelord") as group:
        ann, cy = await group.player("Ann"), await group.player("Cy")
        before = group.said
        assert "The door is a trap" in await group.type(ann, "whisper", "The door is a trap", name="Cy")
        assert "77" not in await group.type(ann, "blindroll", "70+7 # Listen")
        await group.send(group.referee, "new-handout", name="Letter", text="Meet me at **six**.", to="Ann")

        def received(member):
            return [message.content.partition("\n")[2] for message in group.direct(member)]

        assert received(cy) == ["**Ann to Cy:** The door is a trap"]
        assert received(ann) == ["**The referee shows a handout: Letter**\n> Meet me at **six**."]
        [blind] = received(group.gm)
        assert "Ann: Listen · **= 77**" in blind
        assert group.said == before


async def test_a_private_prompt_goes_to_its_player_alone():
    async with playing("timelord") as group:
        ann = await group.player("Ann", "Tegan")
        before = group.said
        await group.send(group.referee, "ask", who="Tegan", using="TARDIS", difficulty=6, shown="privately")
        prompt = group.direct(ann)[-1]
        assert "Roll: TARDIS · 56%" in buttons(prompt)
        [result] = (await tap(ann.user, prompt, "Roll")).followups
        assert result.ephemeral
        assert "Tegan: TARDIS" in result.content
        assert group.said == before


async def test_a_roll_asked_of_someone_hidden_stays_private_when_they_join_the_party():
    async with playing("timelord") as group:
        ann = await group.player("Ann")
        await group.send(group.referee, "add", example="Tegan", role="hidden")
        await group.send(group.referee, "ask", who="Tegan", using="TARDIS", difficulty=6, reason="Sabotage")
        await group.send(group.referee, "role", who="Tegan", role="party")
        await group.type(ann, "claim", who="Tegan")
        assert group.prompts == []
        assert "Sabotage" in str(buttons(group.direct(ann)[-1]))


async def test_direct_messages_that_cannot_be_sent_wait_through_a_restart(tmp_path):
    async with playing("timelord", path=tmp_path / "store") as group:
        ann = await group.player("Ann")
        before = group.said
        group.fail(ann.user.dm_channel, **CLOSED)
        for word in ("One", "Two"):
            await group.send(group.referee, "say", text=f"/w Ann {word}")
        await group.restart()
        assert "/inbox" in await group.type(ann, "odds", "2d6")
        assert "/inbox" not in (await group.dialog(group.referee)).text
        assert (group.direct(ann), group.said) == ([], before)

        group.mend()
        await group.env.advance_time(RETRY * 64)
        assert [message.content[-3:] for message in group.direct(ann)] == ["One", "Two"]


async def test_a_member_who_takes_no_direct_messages_is_told_at_once_and_reads_them_in_the_inbox():
    async with playing("timelord") as group:
        ann = group.member("Ann")
        group.fail(ann.user.dm_channel, **CLOSED)
        assert "/inbox" in await group.type(ann, "join")
        await group.send(group.referee, "say", text="/w Ann The vicar did it")
        assert "The vicar did it" in await group.type(ann, "inbox")
        assert await group.type(ann, "inbox") == "Nothing is waiting for you."
        assert "vicar" not in group.said


@pytest.mark.parametrize("how", ["revoked", "moved"])
async def test_someone_who_is_shut_out_gets_nothing_more_and_cannot_sit_down_again(how):
    async with playing("timelord") as group:
        ann = await group.player("Ann")
        group.fail(ann.user.dm_channel, **CLOSED)
        await group.send(group.referee, "say", text="/w Ann The vicar did it")
        if how == "moved":
            group.table.link("referee", "Ann", move=True)
        else:
            await group.send(group.referee, "revoke", player="Ann")
        group.mend()
        await group.env.advance_time(RETRY * 64)
        assert group.direct(ann) == []
        for command, options in (("say", {"text": "Hello"}), ("inbox", {}), ("join", {"name": "Anne"})):
            assert "moved or revoked" in await group.type(ann, command, **options)


async def test_completion_and_refusals_know_nothing_hidden():
    async with playing("timelord") as group:
        ann = await group.player("Ann", "Tegan")
        await group.send(group.referee, "add", name="Vicar", example="Jamie", role="hidden")
        await group.send(group.referee, "new-handout", name="Vicar’s letter", text="Burn this.")
        for command, option in (("attack", "text"), ("show", "text"), ("claim", "who"), ("moves", "who")):
            assert await group.complete(ann, command, "Vi", option) == []
        assert await group.complete(group.gm, "show", "Vi") == ["Vi", "Vicar’s letter"]
        assert "There is no character" in told(await ann.slash(group.channel, "sheet", who="Vicar"))
