"""A question that is answered by choosing one option."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.messages import menus, text
from bot.messages.controls import (
    ControlId,
    ControlKind,
)
from bot.messages.panel.confirmation import aftermath, confirm_button
from bot.messages.panel.places import place_choices
from bot.messages.panel.question import PanelQuestion, headed
from bot.messages.text import safe
from bot.play.drafts.payments import open_menus
from bot.play.drafts.preview import DraftPreview
from bot.play.moves import PlayerContext
from rules import Menu
from rules.kernel import Option


def menu_question(context: PlayerContext, preview: DraftPreview, menu: Menu, page: int) -> PanelQuestion:
    asked, options = _on_offer(context, preview, menu)
    question = PanelQuestion([headed(asked)], preview.warnings)
    if finish := preview.finish():
        last, finished = finish
        options = [option for option in options if option.id != last.id]
        question.buttons.append(
            confirm_button(context, "Confirm" if preview.given else f"Confirm: {last.label}")
        )
        question.warnings = finished.warnings
    choices = place_choices(context.table.game, preview, menu, options)
    options = choices.options
    layout = menus.menu_pages(options)
    shown, question.pages = layout[page % len(layout)], len(layout)
    question.pins = choices.pins_of(option for row in shown for option in row)
    question.rows += menus.menu_rows(
        shown,
        options,
        ControlId(ControlKind.CHOOSE, *context.key),
        lambda option: context.shortcuts.takes_two(menu, option),
    )
    for option in (option for row in shown if menus.as_buttons(row) for option in row):
        if note := " · ".join(filter(None, [option.note, option.warning])):
            question.lines.append(f"• **{safe(option.label)}**: {safe(note)}")
    if finish and preview.given:
        question.lines += [
            text.aside(f"Or Confirm: {safe(last.label)}."),
            *aftermath(finished),
        ]
    question.details = [(option.label, option.detail) for option in options]
    return question


def _on_offer(context: PlayerContext, preview: DraftPreview, menu: Menu) -> tuple[str, Sequence[Option]]:
    """The question and its options. After a typed command that fits several of them, only those."""
    typed = next((one for one in context.player.draft.typed_choices if menu.topic in one.topics), None)
    fitting = [option for option in menu.options if typed and option.id in typed.ids]
    if len(fitting) < 2:
        by_id: dict[str, Option] = {}
        for _, one in open_menus(preview, context.shortcuts):
            by_id |= {option.id: option for option in one.options if option.id not in by_id}
        shown = context.shortcuts.menu(preview, replace(menu, options=list(by_id.values())))
        return shown.text, shown.options
    fitting = [structs.replace(o, group=context.shortcuts.group_name(preview.state, o)) for o in fitting]
    if len({option.label for option in fitting}) == 1 and all(option.group for option in fitting):
        by_group = [structs.replace(option, label=option.group, group="") for option in fitting]
        return f"{fitting[0].label}: which will you use?", by_group
    named = (structs.replace(o, label=": ".join(filter(None, [o.group, o.label])), group="") for o in fitting)
    return "Your command fits more than one choice. Which do you mean?", list(named)
