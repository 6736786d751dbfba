"""deploy/start and tests/run, in a copy of the checkout, with a stand-in Python that installs nothing."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PYTHON = """#!/bin/sh
case "$*" in
--version) echo "Python $VERSION" ;;
-c*) [ "$VERSION" != 3.9.2 ] ;;
"-m venv"*)
    mkdir -p "$3/bin"
    for tool in python redarrow ruff mypy lint-imports pytest; do cp "$0" "$3/bin/$tool"; done ;;
"-m pip --version") ;;
"-m pip install"*) echo install >>"$LOG"; [ "$BROKEN" != pip ] ;;
*) echo "${0##*/}" "$@" $REDARROW_ENV_FILE >>"$LOG"; [ "${0##*/}" != "$BROKEN" ] ;;
esac
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "red arrow"
    for name in (
        "deploy/start",
        "deploy/install.sh",
        "deploy/constraints.txt",
        "tests/run",
        ".ci/run",
        "pyproject.toml",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)
    return root


def call(script, *arguments, version="3.11.0", broken=""):
    """The finished process, and the tools that it ran."""
    outside = script.parents[2]
    log = outside / "log"
    log.write_text("")
    environment = {"PYTHON": str(outside / "python"), "VERSION": version, "BROKEN": broken, "LOG": str(log)}
    environment["PATH"] = os.environ["PATH"]
    process = subprocess.run(
        [script, *arguments], cwd=outside, env=environment, capture_output=True, text=True
    )
    return process, log.read_text().splitlines()


def test_start_installs_only_when_the_dependencies_change(checkout):
    start = checkout / "deploy/start"
    assert call(start, "--no-browser")[1] == ["install", "redarrow start --no-browser"]
    assert call(start)[1] == ["redarrow start"]
    (checkout / "pyproject.toml").write_text("changed")
    assert call(start)[1] == ["install", "redarrow start"]


def test_a_failed_installation_is_tried_again(checkout):
    process, ran = call(checkout / "deploy/start", broken="pip")
    assert (process.returncode, ran) == (1, ["install"])
    assert call(checkout / "deploy/start")[1] == ["install", "redarrow start"]


def test_start_finds_the_checkouts_env_file_from_anywhere(checkout):
    (checkout / ".env").touch()
    assert call(checkout / "deploy/start")[1][-1] == f"redarrow start {checkout}/.env"


def test_too_old_a_python_gets_a_plain_message(checkout):
    process, ran = call(checkout / "tests/run", version="3.9.2")
    assert (process.returncode, ran) == (1, [])
    assert "needs Python 3.11 or later, and found Python 3.9.2" in process.stderr


def test_ci_runs_every_check_and_fails_if_any_does(checkout):
    checks = [
        "ruff check .",
        "ruff format --check .",
        "mypy",
        "lint-imports",
        "pytest -n auto --dist worksteal",
    ]
    process, ran = call(checkout / ".ci/run")
    assert (process.returncode, ran) == (0, ["install", *checks])
    process, ran = call(checkout / ".ci/run", broken="mypy")
    assert (process.returncode, ran, process.stderr) == (1, checks, "Failed: mypy\n")
