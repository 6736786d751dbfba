"""A state as bytes: JSON, with the game's id and a format number, upgraded from older formats as it loads."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, Generic, get_origin

import msgspec

from rules.kernel.errors import RulesError, UnreadableSave
from rules.kernel.state import S, Step
from rules.kernel.steps import Ask, Do

Upgrade = Callable[[dict[str, Any]], None]
"""Changes the decoded JSON of a state, in place, from one format to the next."""


class _Envelope(msgspec.Struct):
    game: str
    format: int
    state: msgspec.Raw


class Saves(Generic[S]):
    def __init__(
        self, game: str, state_type: type[S], format: int, package: str, upgrades: Mapping[int, Upgrade]
    ) -> None:
        self._game, self._format, self._upgrades = game, format, upgrades
        self._packages = (f"{package}.", "rules.kernel.")
        self._encoder = msgspec.json.Encoder(order="deterministic")
        self._decoder = msgspec.json.Decoder(state_type, dec_hook=self._decode_step)

    @cached_property
    def steps(self) -> dict[str, type[Step[Any]]]:
        """The steps defined in the game's package or in the kernel, by the tag that each is saved under."""
        steps: dict[str, type[Step[Any]]] = {}
        for kind in (*_descendants(Do), *_descendants(Ask)):
            tag = str(kind.__struct_config__.tag)
            if kind.__module__.startswith(self._packages) and steps.setdefault(tag, kind) is not kind:
                raise RulesError(f"Two steps are saved as {tag}.")
        return steps

    def dumps(self, state: S) -> bytes:
        body = msgspec.Raw(self._encoder.encode(state))
        return self._encoder.encode(_Envelope(self._game, self._format, body))

    def loads(self, data: bytes) -> S:
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if envelope.game != self._game:
                raise UnreadableSave(f"This is a save of {envelope.game!r}, not of {self._game!r}.")
            return self._decoder.decode(self._upgraded(envelope))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise UnreadableSave(f"This save is damaged: {error}.") from error

    def _upgraded(self, envelope: _Envelope) -> bytes | msgspec.Raw:
        if envelope.format == self._format:
            return envelope.state
        formats = range(envelope.format, self._format)
        if not formats or any(format not in self._upgrades for format in formats):
            raise UnreadableSave(
                f"This save has format {envelope.format}, and this release reads format {self._format}."
            )
        state = msgspec.json.decode(envelope.state)
        for format in formats:
            try:
                self._upgrades[format](state)
            except (AttributeError, LookupError, TypeError) as error:
                raise UnreadableSave(f"This save is damaged: it does not fit format {format}.") from error
        return msgspec.json.encode(state)

    def _decode_step(self, wanted: type, data: Any) -> Any:
        is_step = (get_origin(wanted) or wanted) is Step and isinstance(data, dict)
        if not is_step or data.get("step") not in self.steps:
            raise ValueError("unknown step")
        return msgspec.convert(data, self.steps[data["step"]], dec_hook=self._decode_step)


def saved_steps(data: Any, tag: str) -> list[dict[str, Any]]:
    """For an upgrade: each step with this tag in a state's JSON, including those that other steps hold."""
    inside = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    found = [step for part in inside for step in saved_steps(part, tag)]
    return [data, *found] if isinstance(data, dict) and data.get("step") == tag else found


def _descendants(kind: type[Do[Any] | Ask[Any]]) -> Iterator[type[Do[Any] | Ask[Any]]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
