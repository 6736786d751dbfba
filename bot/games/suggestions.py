"""Autocomplete of typed moves. A value is suggested only if a command with it proves legal."""

from collections.abc import Iterator
from contextlib import suppress

from bot.games.entry import Shortcut, Typed
from bot.games.typed_moves import MissingOption, TypedOptions, preview_command
from bot.messages.text import clip
from bot.play import names
from bot.play.moves import PlayerContext
from rules import Refused

_LONGEST_CHOICE = 100
_MOST_TRIES = 500


def suggestions(
    shortcut: Shortcut, context: PlayerContext, typed: Typed, name: str, begun: str = ""
) -> Iterator[tuple[str, str]]:
    """The value and the label of each choice for one option that fits what is `begun`, best first."""
    own = {option.name for option in shortcut.options}
    if name not in own or context.preview is None:
        return
    others = by_value(shortcut, context, {key: typed[key] for key in typed if key in own - {name}})
    try:
        known = _on_offer(shortcut, context, others, name)
    except Refused:
        return
    labels, trial = _labels(known), _CommandDryRun(shortcut, context)
    for id in names.suggest(begun, known):
        if trial.can_be_played({**others, name: id}):
            yield (id if len(id) <= _LONGEST_CHOICE else labels[id]), labels[id]


def by_value(shortcut: Shortcut, context: PlayerContext, typed: Typed) -> dict[str, str]:
    """Discord sends a suggestion's label in place of its value once a command is edited or pasted."""
    values = dict(typed)
    earlier: dict[str, str] = {}
    for name in (option.name for option in shortcut.options if option.name in typed):
        # Try with all the other options, and then with only the earlier ones, which are ids already.
        for others in ({key: values[key] for key in values if key != name}, earlier):
            with suppress(Refused):
                ids = {label: id for id, label in _labels(_on_offer(shortcut, context, others, name)).items()}
                if typed[name] in ids or typed[name] in ids.values():
                    values[name] = ids.get(typed[name], typed[name])
                    break
        earlier[name] = values[name]
    return values


def _on_offer(shortcut: Shortcut, context: PlayerContext, typed: Typed, name: str) -> names.Names:
    return next(option for option in shortcut.options if option.name == name).offer(
        context, TypedOptions(typed)
    )


def _labels(known: names.Names) -> dict[str, str]:
    """Labels that fit Discord, and that are neither another's label nor another's id."""
    labels: dict[str, str] = {}
    for id, (proper, *_) in known.items():
        label, copy = clip(proper, _LONGEST_CHOICE), 1
        while label in labels.values() or (label != id and label in known):
            copy += 1
            label = f"{clip(proper, _LONGEST_CHOICE - 6)} ({copy})"
        labels[id] = label
    return labels


class _CommandDryRun:
    """Tries commands out. Discord waits three seconds for suggestions, so the tries are limited."""

    def __init__(self, shortcut: Shortcut, context: PlayerContext) -> None:
        self._shortcut, self._context, self._tries = shortcut, context, 0

    def can_be_played(self, typed: Typed) -> bool:
        """Whether all of the command would be used, with a suggestion in each option that it lacks."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            return False
        needed = [
            option.name for option in self._shortcut.options if option.required and option.name not in typed
        ]
        try:
            if not needed:
                return not preview_command(self._shortcut, self._context, typed).applied.unused
        except MissingOption as unfilled:
            needed = [unfilled.option]
        except Refused:
            return False
        try:
            values = _on_offer(self._shortcut, self._context, typed, needed[0])
        except Refused:
            return False
        # An option that suggests nothing takes free text, so there is no telling.
        return not values or any(self.can_be_played({**typed, needed[0]: value}) for value in values)
