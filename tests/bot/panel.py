"""Gives the rules' answers through the panel, using its shortcuts as a player would."""

from collections import Counter

from bot.play.drafts.panel_shortcuts import THEN
from rules import Form
from tests.bot.club import labels, offered, selects, words


def die_select(panel):
    return next((control for control in selects(panel) if control["custom_id"].startswith("pay:")), None)


def dice(panel):
    """The ids of the ways to pay that the panel offers, and of the one that it has picked."""
    options = die_select(panel)["options"] if die_select(panel) else []
    return [o["value"] for o in options], next((o["value"] for o in options if o.get("default")), None)


def _begins(ids, chain, is_action):
    """Whether the ids begin with the chain. An action may be offered with another die than the wanted one."""
    first, *rest = chain.split(THEN)
    is_same = first == ids[0] or (
        is_action and ":" in first and first.split(":")[1:] == ids[0].split(":")[1:]
    )
    return (
        is_same
        and rest == list(ids[1 : 1 + len(rest)])
        and first.startswith("token") == ids[0].startswith("token")
    )


async def _pay(person, panel, wanted):
    ways, picked = dice(panel)
    if wanted in ways and wanted != picked:
        return await person.select(panel, die_select(panel), [wanted])
    return panel


async def _fill_in(person, panel, form, answer):
    for number, field in enumerate(form.fields):
        own = [item.id for item in field.items]
        if Counter(id for id in answer if id in own) == Counter(id for id in form.suggested if id in own):
            continue
        counts = {form.items.index(item): answer.count(item.id) for item in field.items}
        ticks = [f"{place}x1#{copy}" for place, count in counts.items() for copy in range(count)]
        control = selects(panel)[number]
        is_ticked = "#" in control["options"][0]["value"]
        values = ticks if is_ticked else [",".join(f"{place}x{count}" for place, count in counts.items())]
        panel = await person.select(panel, control, values)
    return await person.press(panel, "Next")


def _asks(panel, form):
    """The panel may have filled this form in by itself, and be showing a later one."""
    return "Next" in labels(panel) and " ".join(form.text.split()[:2]).rstrip(".,:?") in words(panel)


async def draft(person, panel, move):
    """Press until only Confirm is left of the move, which is a list of (question, answer) pairs."""
    place, die = 0, None
    while place < len(move):
        (prompt, answer), used = move[place], 1
        if isinstance(prompt, Form):
            if not _asks(panel, prompt) and sorted(answer) != sorted(prompt.suggested):
                panel = await person.press(panel, "Split")
            if _asks(panel, prompt):
                panel = await _fill_in(person, panel, prompt, answer)
        elif prompt.option(answer).finishes and place == len(move) - 1:
            break
        elif not place or prompt.secret or len(prompt.options) > 1:
            ids, is_action = [one[0] if one else "" for _, one in move[place:]], prompt.topic == "action"
            chain = next((chain for chain in offered(panel) if _begins(ids, chain, is_action)), ids[0])
            die = ids[0] if is_action else die
            panel = await _pay(person, await person.choose(panel, chain), die)
            used += chain.count(THEN)
        place += used
    return panel


def confirm(person, panel):
    return person.press(panel, next(label for label in labels(panel) if label.startswith("Confirm")))


async def by_presses(person, panel, move):
    return await confirm(person, await draft(person, panel, move))
