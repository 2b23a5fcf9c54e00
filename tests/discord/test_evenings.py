"""Whole evenings, with one player on Discord and one on the page."""

import re
from fractions import Fraction

import pytest
from support.discord_server import buttons, label_of, playing, tap, told

pytestmark = pytest.mark.anyio


async def test_an_evening_of_icon_with_courage():
    async with playing("icon") as group:
        referee, bob = group.referee, group.evening.join("Bob")
        await group.send(referee, "add", example="Garvey", role="party")
        await group.send(bob, "add", example="Okoro")
        ann = await group.player("Ann")
        assert (await group.complete(ann, "claim", "", "who"))[0] == "Garvey"
        assert await group.type(ann, "claim", who="Garvey") == ""

        await group.send(bob, "say", text="/as Okoro The readings are *odd*.")
        await group.type(ann, "say", "Let me look.")
        assert "**Okoro (Bob):** The readings are *odd*.\n**Ann:** Let me look." in group.said
        assert bob.last == ["Let me look."]

        await group.send(referee, "ask", who="Garvey", using="Sensors", difficulty=9, reason="Scan")
        [prompt] = group.prompts
        chance = referee.odds("test", who="Garvey", using="Sensors", difficulty=9)["Garvey"]["success"]
        assert label_of(prompt, "Roll").endswith(f" · {float(Fraction(chance)):.0%}")
        assert told(await tap(ann, prompt, "Roll")) == ""

        # The dice fall short by less than she has, so the table waits for her Courage.
        [prompt] = group.prompts
        assert "Spend no Courage · 0%" in buttons(prompt)
        enough = next(label for label in buttons(prompt) if label.endswith("100%"))
        await ann.click(prompt, label=enough)
        assert group.prompts == []
        assert "**Success**" in group.messages[-1].content
        assert "Success" in bob.last
        left = 4 - int(enough.split()[1])
        assert f"Courage {left}" in (await group.menu(ann)).content

        await group.send(bob, "test", who="Okoro", using="Fitness", difficulty=6, dice=[2, 4, 3, 2])
        await group.send(bob, "say", text="/courage 2")
        assert re.search(r"Okoro.*\*\*(Marginal s|S)uccess\*\*", group.messages[-1].content)
        assert group.direct(ann) == group.direct(group.gm) == []


async def test_a_tucs_fight():
    async with playing("tucs") as group:
        referee, bob = group.referee, group.evening.join("Bob")
        ann = await group.player("Ann", "Sigrid")
        await group.send(bob, "add", example="Bolog")
        await group.send(referee, "add", example="Orc", role="seen")
        await group.send(referee, "declare", who="Orc", target="Sigrid")
        await group.send(bob, "say", text="/attack Orc")

        [prompt] = group.prompts
        [menu] = (await tap(ann, prompt, "My moves")).followups
        assert re.search(r" · \d+% first$", label_of(menu, "Long sword at Orc"))
        await tap(ann, menu, "Long sword at Orc")
        assert bob.last[0] == "Sigrid declares long sword"

        def standing(name):
            view = referee.view
            return view.system.status_of(view, view.character(name))

        for _ in range(20):
            if standing("Orc").down:
                break
            await group.type(group.gm, "next")
            # What she has declared is not for the channel, so its buttons come to her alone.
            for message in group.direct(ann):
                await tap(ann.user, message, "Long sword at Orc, and again")
            if standing("Bolog").awaited and not standing("Orc").down:
                await group.send(bob, "say", text="/act")
            await group.type(group.gm, "act")
        assert standing("Orc").down

        titles = [line["text"] for it in bob.events for line in it["lines"] if line["kind"] == "title"]
        assert any(title.startswith("Sigrid acts") for title in titles)
        assert any(title.startswith("Bolog acts") for title in titles)
        assert re.search(".*".join(map(re.escape, titles)), group.said, re.DOTALL)
