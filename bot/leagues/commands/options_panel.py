"""An organiser's private panel of a season's options. It keeps nothing: each change is saved at once."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from zlib import crc32

import discord
from discord import app_commands
from msgspec import structs

import rules
from bot.commands.support.replies import answering, show
from bot.commands.support.resolve import Name
from bot.leagues import signup
from bot.leagues.commands.context import (
    SEASON_HELP,
    LeagueContext,
    author,
    check_organiser,
    find_season,
    guild_of,
)
from bot.leagues.commands.season_options import YES, SeasonOption, label_of, options_of, read
from bot.leagues.messages.controls import LeagueAction, LeagueButtonId
from bot.leagues.service import LeagueTransaction
from bot.leagues.store.records import NoticeKind, Season, SeasonStatus
from bot.messages import text
from bot.messages.controls import BUTTONS_IN_A_ROW, GREY, Row, UnsentMessage, entry
from rules import Refused

PANEL_ACTIONS = (LeagueAction.SHOW_OPTION, LeagueAction.TYPE_OPTION, LeagueAction.SET_OPTION)
_CLEAR = "-"
"""The entry that puts an option back as usual, since Discord allows no empty value."""


def add_options(group: app_commands.Group, context: LeagueContext) -> None:
    @group.command(description="Organisers: a season’s game options, clock and tier names")
    @app_commands.describe(season=SEASON_HELP)
    @app_commands.autocomplete(season=context.suggest_season)
    async def options(interaction: discord.Interaction, season: Name | None = None) -> None:
        async with answering(interaction):
            async with context.league_service.reading(guild_of(interaction)) as league_txn:
                await check_organiser(interaction, league_txn)
                found = await find_season(league_txn, season)
            await show(interaction, panel(found))


def panel(season: Season, news: str = "", opened: str = "") -> UnsentMessage:
    """`opened` is the id of the option whose choices are shown."""
    if season.stage is SeasonStatus.IMPORTED:
        raise Refused(f"{season.name} was imported, so it has no options.")
    options = options_of(season)
    lines = [f"{option.label}: **{text.safe(option.shown)}**" for option in options]
    embed = discord.Embed(
        title=f"Options for {rules.load(season.game).title}", description="\n".join(lines), colour=GREY
    )
    embed.set_footer(
        text="The sign-up post shows each change, and anyone who has joined is told."
        if season.stage is SeasonStatus.SIGN_UP
        else "Sign-up has closed, so the games’ options and the clock are fixed."
    )
    changeable = [option for option in options if _can_change(season, option)]
    return UnsentMessage(news, embeds=[embed], rows=_rows(season, changeable, opened))


def _can_change(season: Season, option: SeasonOption) -> bool:
    return season.stage is SeasonStatus.SIGN_UP or not option.is_a_term


def _rows(season: Season, options: Sequence[SeasonOption], opened: str) -> list[Row]:
    rows: list[Row] = []
    if listed := [option for option in options if option.choices]:
        entries = [entry(o.label, o.id, o.fields[0].help, chosen=o.id == opened) for o in listed]
        # A list that keeps its id may go on showing the last pick, so the id follows what the panel says.
        shown = crc32(repr([opened, *(option.shown for option in options)]).encode())
        control = LeagueButtonId(LeagueAction.SHOW_OPTION, season.id, page=shown)
        rows.append([control.select("Change an option", entries)])
    for option in listed:
        if option.id == opened:
            usual = "No" if YES in option.choices else option.fields[0].usual
            others = [entry(label, id) for id, label in option.choices.items() if label != usual]
            entries = [entry(usual, _CLEAR), *others]
            control = LeagueButtonId(LeagueAction.SET_OPTION, season.id, argument=option.id)
            rows.append([control.select(f"Now: {option.shown}. Change it to…", entries)])
    buttons = [
        LeagueButtonId(LeagueAction.TYPE_OPTION, season.id, argument=option.id).button(option.label)
        for option in options
        if not option.choices
    ]
    return rows + [buttons[at : at + BUTTONS_IN_A_ROW] for at in range(0, len(buttons), BUTTONS_IN_A_ROW)]


def _form(season: Season, option: SeasonOption) -> discord.ui.Modal:
    control = LeagueButtonId(LeagueAction.SET_OPTION, season.id, argument=option.id)
    form = discord.ui.Modal(title=text.clip(option.label, 45), custom_id=control.id)
    for field in option.fields:
        value = option.values[field.name]
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name,
            default=None if value in (None, "") else str(value),
            required=field.required,
            max_length=field.span[1] if field.span and field.kind is str else 300,
        )
        label = text.clip(label_of(field), 45)
        form.add_item(discord.ui.Label(text=label, description=text.clip(field.help, 100), component=box))
    # discord.py keeps no finished form, and its answer is routed by id.
    form.stop()
    return form


async def on_press(context: LeagueContext, interaction: discord.Interaction, control: LeagueButtonId) -> None:
    if control.action is LeagueAction.TYPE_OPTION:
        # A form must be the first answer to a press. A refusal comes up again below, and is told there.
        with suppress(Refused):
            async with context.league_service.reading(guild_of(interaction)) as league_txn:
                season, option = await _find(league_txn, interaction, control, control.argument)
            await interaction.response.send_modal(_form(season, option))
            return
    data: Mapping[str, Any] = interaction.data or {}
    picked = next(iter(data.get("values", ())), "")
    async with answering(interaction, in_place=True):
        async with context.transaction(interaction) as league_txn:
            season, option = await _find(league_txn, interaction, control, control.argument or picked)
            if control.action is LeagueAction.SET_OPTION:
                typed = _typed(data) or {option.fields[0].name: "" if picked == _CLEAR else picked}
                shown = await _change(league_txn, interaction, season, option, typed)
            else:
                shown = panel(season, opened=option.id)
        await show(interaction, shown)


def _typed(data: Mapping[str, Any]) -> dict[str, str]:
    """What is in each box of a form that was sent."""
    boxes = [row["component"] for row in data.get("components", ())]
    return {box["custom_id"]: box.get("value") or "" for box in boxes}


async def _find(
    league_txn: LeagueTransaction, interaction: discord.Interaction, control: LeagueButtonId, id: str
) -> tuple[Season, SeasonOption]:
    await check_organiser(interaction, league_txn)
    season = await league_txn.season(control.target_id)
    option = next((option for option in options_of(season) if option.id == id), None)
    if option is None:
        raise Refused(f"{season.name} no longer has that option. Use /league options again.")
    if not _can_change(season, option):
        raise Refused(f"Sign-up for {season.name} has closed, so its games’ options and clock are fixed.")
    return season, option


async def _change(
    league_txn: LeagueTransaction,
    interaction: discord.Interaction,
    before: Season,
    option: SeasonOption,
    typed: Mapping[str, str],
) -> UnsentMessage:
    values = {field.name: read(field, typed.get(field.name, "")) for field in option.fields}
    season = structs.replace(before, settings=option.change(before, values))
    was = {each.id: each.shown for each in options_of(before)}
    changes = [
        f"{each.label}: {each.shown}." for each in options_of(season) if each.shown != was.get(each.id)
    ]
    if not changes and season.settings.game_terms != before.settings.game_terms:
        # Giving an option its usual value can still change the game, as a budget makes a skirmish custom.
        changes = list(season.settings.game_terms)
    if not changes:
        return panel(before, "Nothing changed.")
    if season.stage is SeasonStatus.SIGN_UP and season.closes_at > league_txn.now:
        signup.check_terms(league_txn, season)
    what, by = " ".join(changes), author(interaction)
    await league_txn.post_page(season, NoticeKind.SIGN_UP)
    await league_txn.mark_changed(season)
    await league_txn.audit(by, f"Changed {season.name}. {what}")
    if option.is_a_term and (entrants := await league_txn.league_store.entrants(season)):
        members = await league_txn.league_store.members(entrant.member_id for entrant in entrants)
        await league_txn.post_news(season, f"changed by {by.tag} since you joined. {what}", members.values())
    return panel(season, f"Saved. {text.safe(what)}")
