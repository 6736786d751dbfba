"""A state as bytes: JSON, with the game's id and a format version."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Generic, get_origin

import msgspec

from rules.kernel.errors import RulesError, UnreadableSave
from rules.kernel.state import S, Step
from rules.kernel.steps import Ask, Do


class _Envelope(msgspec.Struct):
    game: str
    format: int
    state: msgspec.Raw


class Saves(Generic[S]):
    def __init__(self, game: str, state_type: type[S], version: int) -> None:
        self._game, self._version = game, version
        self._packages = (state_type.__module__.rpartition(".")[0] + ".", "rules.kernel.")
        self._encoder = msgspec.json.Encoder(order="deterministic")
        self._decoder = msgspec.json.Decoder(state_type, dec_hook=self._decode_step)

    @cached_property
    def steps(self) -> dict[str, type[Step[Any]]]:
        """The game's steps by saved name: those defined in its state's package, and the kernel's."""
        steps: dict[str, type[Step[Any]]] = {}
        for kind in (*_descendants(Do), *_descendants(Ask)):
            is_ours = kind.__module__.startswith(self._packages)
            if is_ours and steps.setdefault(kind.__name__, kind) is not kind:
                raise RulesError(f"Two steps are called {kind.__name__}.")
        return steps

    def dumps(self, state: S) -> bytes:
        body = msgspec.Raw(self._encoder.encode(state))
        return self._encoder.encode(_Envelope(self._game, self._version, body))

    def loads(self, data: bytes) -> S:
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if envelope.game != self._game:
                raise UnreadableSave(f"This is a save of {envelope.game!r}, not of {self._game!r}.")
            if envelope.format != self._version:
                raise UnreadableSave(
                    f"This save has format {envelope.format}, and this release reads format {self._version}."
                )
            return self._decoder.decode(envelope.state)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise UnreadableSave(f"This save is damaged: {error}.") from error

    def _decode_step(self, wanted: type, data: Any) -> Any:
        is_step = (get_origin(wanted) or wanted) is Step and isinstance(data, dict)
        if not is_step or data.get("step") not in self.steps:
            raise ValueError("unknown step")
        return msgspec.convert(data, self.steps[data["step"]], dec_hook=self._decode_step)


def _descendants(kind: type[Step[Any]]) -> Iterator[type[Step[Any]]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
