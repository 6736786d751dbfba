"""A menu or a form as rows of controls. No option is ever left out: lists are packed, then paged."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from math import prod

import discord

from bot.messages.controls import (
    BUTTONS_IN_A_ROW,
    OPTIONS_IN_A_SELECT,
    ROWS,
    ControlId,
    ControlKind,
    Row,
    button,
    entry,
    select,
)
from bot.play.moves import PromptKey
from rules import Answer, Form
from rules.kernel import Field, Option

CHOICE_ROWS = ROWS - 1
_LONGEST_ON_A_BUTTON = 38
_LONGEST_ID_ON_A_BUTTON = 60


def as_buttons(options: Sequence[Option]) -> bool:
    """Whether these options read well as one row of buttons."""
    return len(options) <= BUTTONS_IN_A_ROW and all(
        not option.group
        and len(option.label) <= _LONGEST_ON_A_BUTTON
        and len(option.id) <= _LONGEST_ID_ON_A_BUTTON
        for option in options
    )


def menu_pages(options: Sequence[Option], height: int = CHOICE_ROWS) -> list[list[list[Option]]]:
    """Pages of rows of options."""
    groups: dict[str, list[Option]] = {}
    for option in sorted(options, key=lambda option: not option.group):
        groups.setdefault(option.group, []).append(option)
    rows = [
        group[start : start + OPTIONS_IN_A_SELECT]
        for group in groups.values()
        for start in range(0, len(group), OPTIONS_IN_A_SELECT)
    ]
    while len(rows) > height:
        # Join the smallest neighbours, and give up the row of buttons last.
        pairs = [
            (as_buttons(rows[place + 1]), len(rows[place]) + len(rows[place + 1]), place)
            for place in range(len(rows) - 1)
        ]
        fitting = [pair for pair in pairs if pair[1] <= OPTIONS_IN_A_SELECT]
        if not fitting:
            break
        place = min(fitting)[2]
        rows[place : place + 2] = [rows[place] + rows[place + 1]]
    return [rows[start : start + height] for start in range(0, len(rows), height)] or [[]]


def menu_rows(
    page: Sequence[Sequence[Option]],
    everything: Sequence[Option],
    control: ControlId,
    takes_two: Callable[[Option], bool] = lambda _: False,
) -> list[Row]:
    sizes = Counter(option.group for option in everything)
    rows: list[Row] = []
    for number, options in enumerate(page):
        if as_buttons(options):
            style = discord.ButtonStyle.primary
            rows.append([button(o.label, control._replace(argument=o.id), style) for o in options])
            continue
        groups = list(dict.fromkeys(option.group for option in options))
        name = " · ".join(group or ("Other" if len(sizes) > 1 else "Choose") for group in groups)
        if len(groups) == 1 and sizes[groups[0]] > len(options):
            name += f": {options[0].label} to {options[-1].label}"
        entries = [
            entry(
                f"{option.group}: {option.label}" if option.group and len(groups) > 1 else option.label,
                option.id,
                " · ".join(filter(None, [option.note, option.warning])),
            )
            for option in options
        ]
        most = 2 if len(options) > 1 and all(map(takes_two, options)) else 1
        rows.append([select(name, control._replace(argument=f"#{number}"), entries, most=most)])
    return rows


def form_rows(form: Form, picks: Answer, key: PromptKey) -> list[Row]:
    """One select for each field. A value lists the items that it picks, by their place in the form."""
    counts = Counter(picks)
    places = {item.id: place for place, item in enumerate(form.items)}
    rows: list[Row] = []
    for field in form.fields:
        control = ControlId(ControlKind.FILL, *key, field.id)
        if _is_counted(field):
            entries = []
            for numbers in product(*(range(item.count, -1, -1) for item in field.items)):
                taken = list(zip(field.items, numbers, strict=True))
                label = ", ".join(item.counted(number) for item, number in taken if number)
                entries.append(
                    entry(
                        label or f"{field.label}: none",
                        ",".join(f"{places[item.id]}x{number}" for item, number in taken),
                        chosen=all(counts[item.id] == number for item, number in taken),
                    )
                )
            rows.append([select(field.label, control, entries)])
        else:
            entries = [
                entry(item.label, f"{places[item.id]}x1#{copy}", chosen=copy < counts[item.id])
                for item in field.items
                for copy in range(item.count)
            ]
            most = min(len(entries), max(form.total or len(entries), sum(e.default for e in entries)))
            rows.append([select(f"{field.label}: none chosen", control, entries, 0, most)])
    return rows


def _is_counted(field: Field) -> bool:
    """Whether to list each possible count, as against ticking things one by one."""
    ways = prod(item.count + 1 for item in field.items)
    return ways <= OPTIONS_IN_A_SELECT and all(item.plural for item in field.items)


def read_field(form: Form, values: Sequence[str]) -> list[str]:
    """The items picked in one of `form_rows`' selects."""
    picks = (pick.split("x") for value in values for pick in value.partition("#")[0].split(","))
    return [id for place, count in picks for id in [form.items[int(place)].id] * int(count)]
