"""The panel's shortcuts: the player chooses the action, and the least useful die that can pay is picked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from msgspec import structs

from bot.games.wotr import move_words
from bot.play.drafts.panel_shortcuts import THEN, PanelShortcuts, chained, options_after
from bot.play.drafts.preview import DraftPreview, GivenAnswer
from rules import Answer, Form, Menu, Prompt
from rules.kernel import Option
from rules.kernel.words import counted
from rules.wotr.armies.mixed import APART, MIX
from rules.wotr.components.forces import ELITE, FIGURES
from rules.wotr.components.pieces import (
    ARMY,
    CARD_DRAW,
    CHARACTER,
    EVENT,
    FREE,
    MUSTER,
    MUSTER_ARMY,
    SHADOW,
    WILL,
)
from rules.wotr.components.seats import SEAT_NAME, SIDE_OF
from rules.wotr.state import State

# The least useful die comes first. The Free Peoples need their Character dice for the Fellowship.
_SPENT_FIRST = {
    FREE: (CARD_DRAW, EVENT, ARMY, MUSTER, MUSTER_ARMY, CHARACTER, WILL),
    SHADOW: (CARD_DRAW, "use-balrog", EVENT, CHARACTER, ARMY, MUSTER, MUSTER_ARMY),
}
# A Character die moves only one Army, so it would hide the choice of a second.
_SPENT_FIRST_ON_A_MOVE = (ARMY, MUSTER_ARMY, CHARACTER, WILL, MUSTER)
_ON_BUTTONS = ("fellowship", "hide", "recruit", "card", "use-balrog", "dwarven-ring", "pass")
_MOVE, _ATTACK, _OTHER = "Move an Army", "Attack", "Other actions"
_TOLD_ACTIONS = ("move", "attack", "recruit", "diplomacy", "nazgul", "card", "draw", "skip")
_TOLD_TOPICS = (
    *("move-from", "move-to", "move-figures", "attack-from", "attack-to", "attack-figures"),
    *("fly-from", "fly-figures", "fly-to", "recruit", "diplomacy", "casualties", "extend", "cease"),
    *("versions", "minion-to", "special-die", "fray", "balrog-recruit", "use-balrog", MIX),
)
_MOST_CASUALTY_CHOICES = 12


class WotrPanelShortcuts(PanelShortcuts):
    def menu(self, preview: DraftPreview, menu: Menu) -> Menu:
        if menu.topic == "action":
            return _actions(preview, menu)
        if menu.topic == MIX:
            # With no group, the few choices are buttons, and who would control the Army is in plain sight.
            options = [_mixing(option, group="") for option in menu.options]
            return replace(menu, options=options, text=menu.text.replace(". It", ".\nIt"))
        if menu.topic == "casualties":
            return _casualties(preview, menu)
        is_optional = menu.options[-1].finishes
        if menu.topic == "recruit" and not is_optional:
            return _recruits(menu)
        if (
            menu.topic == "move-from"
            and is_optional
            and any(g.prompt.topic == "move-figures" for g in preview.given)
        ):
            # As a select, the Armies do not crowd Confirm.
            armies = [structs.replace(army, group="Move another Army") for army in menu.options[:-1]]
            return replace(menu, options=[*armies, menu.options[-1]], text="Move another Army?")
        return menu

    def default(self, prompt: Prompt) -> Answer | None:
        if isinstance(prompt, Form) and prompt.topic in ("move-figures", "attack-figures"):
            return prompt.suggested
        return None

    def payments(self, state: State, seat: str, menu: Menu, chosen: Option) -> Sequence[Option]:
        if menu.topic != "action" or not chosen.group or _is_about_mixing(chosen):
            return ()
        dice = _ways_to_buy(seat, menu)[_action(chosen)]
        return [
            structs.replace(die, label=move_words.die_name(state, die), note=_die_note(die)) for die in dice
        ]

    def takes_two(self, menu: Menu, option: Option) -> bool:
        is_first = menu.topic == "recruit" and not menu.options[-1].finishes
        return is_first and not _is_elite(option)

    def joins_move(self, prompt: Prompt) -> bool:
        return prompt.topic == "combat-card"

    def is_told(self, given: GivenAnswer) -> bool:
        if given.prompt.topic == "action":
            face, _, action = given.answer[0].partition(":")
            return action in _TOLD_ACTIONS or face in (MIX, APART)
        return given.prompt.topic in _TOLD_TOPICS

    def in_words(self, prompt: Prompt, answer: Answer) -> str:
        return move_words.answer_in_words(prompt, answer)

    def group_name(self, state: State, option: Option) -> str:
        return move_words.die_name(state, option)

    def link(self, topic: str, next_topic: str) -> str:
        return move_words.LINKS.get((topic, next_topic)) or super().link(topic, next_topic)


def _action(option: Option) -> str:
    """An option that a die pays for has the die's name as its group, and "face:action" as its id."""
    return option.id.partition(":")[2] if option.group else option.id


def _is_about_mixing(option: Option) -> bool:
    """It is on the menu of actions, but takes no die."""
    return option.id.partition(":")[0] in (MIX, APART)


def _mixing(option: Option, group: str) -> Option:
    """The note says who would control the mixed Army, which is no result of staying apart."""
    return structs.replace(option, group=group, note="" if option.id.startswith(APART) else option.note)


def _mixing_group(preview: DraftPreview, option: Option) -> str:
    """An offer pings nobody, so one that waits for this player gets a select of its own."""
    offers = dict(preview.state.teams[SIDE_OF[preview.seat]].offers_to_mix)
    seat = offers.get(option.id.partition(":")[2], preview.seat)
    return _OTHER if seat == preview.seat else f"{SEAT_NAME[seat]} offers to mix"


def _die_note(die: Option) -> str:
    return die.note or (die.label if _action(die) in ("move", "attack") else "")


def _ways_to_buy(seat: str, menu: Menu) -> dict[str, list[Option]]:
    """Each action with the options that buy it, the least useful die first."""
    side = SIDE_OF[seat]

    def cost(option: Option) -> tuple[bool, int]:
        order = _SPENT_FIRST_ON_A_MOVE if _action(option) == "move" else _SPENT_FIRST[side]
        # A note marks the use of an ability, such as the Messenger, which serves only once a turn.
        is_messenger = side == SHADOW and bool(option.note)
        return is_messenger, order.index(option.id.partition(":")[0]) if option.group else 0

    ways: dict[str, list[Option]] = {}
    for option in filterfalse(_is_about_mixing, menu.options):
        ways.setdefault(_action(option), []).append(option)
    return {action: sorted(options, key=cost) for action, options in ways.items()}


def _actions(preview: DraftPreview, menu: Menu) -> Menu:
    ways = _ways_to_buy(preview.seat, menu)
    options = [*_moves(preview, ways.pop("move", [])), *_attacks(preview, ways.pop("attack", []))]
    buttons = [structs.replace(ways.pop(id)[0], group="") for id in _ON_BUTTONS if id in ways]
    for action in sorted(ways, key=lambda action: (action == "skip", action != "diplomacy")):
        options += _other_action(preview, action, ways[action][0])
    options += [_mixing(one, _mixing_group(preview, one)) for one in filter(_is_about_mixing, menu.options)]
    return replace(menu, options=[*options, *buttons], text=move_words.go_in_words(preview.state, menu.text))


def _armies(preview: DraftPreview, dice: Sequence[Option], topic: str) -> Iterator[tuple[Option, Option]]:
    """Each Army that can act, after the least useful die with which it can."""
    # Dice that buy an action with the same label offer the same Armies, so one of each is enough.
    unlike = {die.label: die for die in reversed(dice)}
    found: dict[str, tuple[Option, Option]] = {}
    for die in (die for die in dice if unlike[die.label] is die):
        for army in options_after(preview, die, topic):
            found.setdefault(army.id, (die, army))
    return iter(sorted(found.values(), key=lambda pair: pair[1].label))


def _moves(preview: DraftPreview, dice: Sequence[Option]) -> list[Option]:
    return [chained(die, army, group=_MOVE) for die, army in _armies(preview, dice, "move-from")]


def _attacks(preview: DraftPreview, dice: Sequence[Option]) -> Iterator[Option]:
    for die, army in _armies(preview, dice, "attack-from"):
        for target in options_after(preview.after((die.id,)), army, "attack-to"):
            label = target.label if target.id == army.id else f"{army.label} → {target.label}"
            attack = chained(die, army, target, label=label, group=_ATTACK)
            yield structs.replace(attack, note=f"{army.note} {_uncapitalised(target.note)}")


def _other_action(preview: DraftPreview, action: str, first: Option) -> list[Option]:
    if action == "diplomacy":
        return [_step_to_war(preview, first, one) for one in options_after(preview, first, "diplomacy")]
    if action == "draw":
        return [chained(first, deck, group=_OTHER) for deck in options_after(preview, first, "draw")]
    return [structs.replace(first, group=_OTHER)]


def _step_to_war(preview: DraftPreview, die: Option, nation: Option) -> Option:
    steps = preview.state.politics[nation.id].steps - 1
    label = f"{nation.label}: {'toward war' if steps else 'to war'}"
    note = f"Leaves it {counted(steps, 'step')} from war" if steps else "It will be At War"
    return structs.replace(chained(die, nation, label=label, group=_OTHER), note=note)


def _is_elite(option: Option) -> bool:
    return FIGURES[option.id.partition(":")[0]].kind == ELITE


def _recruits(menu: Menu) -> Menu:
    options = [
        structs.replace(option, group="One Elite" if _is_elite(option) else "Two other figures")
        for option in menu.options
    ]
    text = "Recruit one Elite, or pick two other figures.\nThe two go into different Settlements."
    return replace(menu, options=options, text=text)


def _casualties(preview: DraftPreview, menu: Menu) -> Menu:
    """Where the attacker's next choice is whether to fight on, each way to take the hits says which."""
    if len(menu.options) > _MOST_CASUALTY_CHOICES:
        return menu
    options, text = [], menu.text.replace(". It", ".\nIt")
    for losses in menu.options:
        choices = options_after(preview, losses, "extend", "cease")
        if len(choices) < 2:
            options.append(losses)
            continue
        for choice in choices:
            group = f"Take the hits and {'cease' if choice.id == 'cease' else 'fight on'}"
            has_rival = choice.id != "cease" and len(choices) > 2
            label = f"{losses.label} ({_payer(choice)})" if has_rival else losses.label
            note = f"{losses.note}. Then {_uncapitalised(choice.label)}"
            options.append(structs.replace(chained(losses, choice, label=label, group=group), note=note))
    if any(option.group and option.id.rpartition(THEN)[2] in FIGURES for option in options):
        text += " Another round costs an Elite."
    return replace(menu, options=options, text=text)


def _payer(choice: Option) -> str:
    return f"{FIGURES[choice.id].name} pays" if choice.id in FIGURES else "a free round"


def _uncapitalised(words: str) -> str:
    return words[:1].lower() + words[1:]
