"""People who use the bot only as Discord's apps do: commands by name, and buttons by label."""

import itertools
import random
import re

from tests.wire.interactions import AUTOCOMPLETE, COMMAND, PRESS
from tests.wire.payloads import EPHEMERAL, controls, labelled, snowflake, words

WOTR, CONFRONTATION = {"game": "War of the Ring", "side": "Shadow"}, {"game": "Confrontation"}
_RESOLVED = {6: "users", 8: "roles", 11: "attachments"}
_ASIDE = re.compile("My hand|Look up|Orders.*|Back|Start over|Play|Save a wait.*|Wait less.*|Change my.*")


class People:
    def __init__(self, stand_in, process):
        self._discord, self._process, self._rng = stand_in, process, random.Random(1)

    async def _reply_to(self, *interaction):
        asked = await self._discord.interactions.send(*interaction)
        return (await self._process.until(lambda: asked.answers))[0]

    async def type(self, who, channel, command, /, *, focused=None, **given):
        """A choice is given as a pattern for its label. `focused` asks for that option's suggestions."""
        name, *subcommands = command.split()
        found = top = _named(self._discord.commands, name)
        for subcommand in subcommands:
            found = _named(found["options"], subcommand)
        resolved = {}
        options = [
            self._option(_named(found["options"], key), value, resolved) | {"focused": key == focused}
            for key, value in given.items()
        ]
        for depth, subcommand in enumerate(reversed(subcommands)):
            options = [{"name": subcommand, "type": 2 if depth else 1, "options": options}]
        data = {"id": top["id"], "name": name, "type": 1, "options": options, "resolved": resolved}
        return await self._reply_to(who, channel, AUTOCOMPLETE if focused else COMMAND, data)

    def _option(self, option, value, resolved):
        if kind := _RESOLVED.get(option["type"]):
            resolved.setdefault(kind, {})[value["id"]] = value
            if kind == "users":
                member = {key: part for key, part in self._discord.member(value).items() if key != "user"}
                resolved.setdefault("members", {})[value["id"]] = member | {"permissions": "0"}
            value = value["id"]
        elif option.get("choices"):
            value = next(choice["value"] for choice in option["choices"] if re.search(value, choice["name"]))
        return {"name": option["name"], "type": option["type"], "value": value}

    async def use(self, who, message, control, values=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {} if values is None else {"values": values}
        return await self._reply_to(who, self._discord.channels[message["channel_id"]], PRESS, data, message)

    async def press(self, who, message, label):
        assert labelled(message, label), f"There is no {label} button under: {words(message)}"
        return await self.use(who, message, labelled(message, label))

    async def get_help(self):
        return "`/new`" in words(await self.type(self._discord.ann, self._discord.lobby, "help"))

    async def new_game(self, opponent, where=None, **options):
        """Ann invites. Returns the first map, and the channel that it is in."""
        discord, mark, where = self._discord, snowflake(), where or self._discord.lobby
        reply = await self.type(discord.ann, where, "game new", opponent=opponent, **options)
        play = f"play:{re.match(r'Game ([0-9]+) ', words(reply))[1]}:"
        if opponent is not discord.me:
            invitations = await self._process.until(lambda: discord.posts(where, mark, "Accept"))
            await self.press(opponent, invitations[0], "Accept")
        post, *_ = await self._process.until(
            lambda: [map for map in discord.maps() if labelled(map, "Play")["custom_id"].startswith(play)]
        )
        return post, discord.channels[post["channel_id"]]

    async def step(self, who, panel):
        """Confirm if that can be done, or else answer at random. None if nothing is being asked."""
        if button := labelled(panel, "Confirm.*") or labelled(panel, "Next"):
            return await self.use(who, panel, button)
        usable = [
            control
            for control in controls(panel)
            if not (
                control.get("disabled") or _ASIDE.fullmatch(control.get("label") or control["placeholder"])
            )
        ]
        if not usable:
            return None
        control = self._rng.choice(usable)
        if "options" not in control:
            return await self.use(who, panel, control)
        picked = self._rng.sample(control["options"], self._rng.randint(1, control.get("max_values", 1)))
        return await self.use(who, panel, control, [option["value"] for option in picked])

    async def play(self, post, *, until, presses=400):
        """Ann and Bob take turns to press Play and answer at random. Returns whether `until` came true."""
        discord, idle = self._discord, 0
        end = len(discord.interactions.by_token) + presses
        for who in itertools.cycle((discord.ann, discord.bob)):
            if until() or idle > 2 or len(discord.interactions.by_token) > end:
                break
            panel, idle = await self.press(who, post, "Play"), idle + 1
            while not until() and len(discord.interactions.by_token) <= end:
                assert panel["flags"] & EPHEMERAL
                assert "went wrong" not in words(panel)
                if (panel := await self.step(who, panel)) is None:
                    break
                idle = 0
                # A second a press keeps within the bot's limit.
                self._process.set_clock_ahead(hours=len(discord.interactions.by_token) / 3600)
        return bool(until())


def _named(nodes, name):
    return next(node for node in nodes if node["name"] == name)
