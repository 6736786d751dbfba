"""Reads the data files of the expansions, so that the catalogs of pieces and cards can list theirs too."""

import tomllib
from importlib.resources import files
from typing import Any

BASE_GAME = ""
FOLDERS = ("lome",)
"""Each expansion's folder. Its cards are in a game that has the option of the same name."""


def read(folder: str, name: str) -> str:
    return files("rules.wotr").joinpath(f"{folder}/data/{name}".lstrip("/")).read_text(encoding="utf-8")


_COMPONENTS = [tomllib.loads(read(folder, "components.toml")) for folder in FOLDERS]


def section(name: str) -> dict[str, Any]:
    """One table of components.toml, over all the expansions."""
    return {id: facts for components in _COMPONENTS for id, facts in components.get(name, {}).items()}
