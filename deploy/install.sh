# Sourced by deploy/start and tests/run, which set $root first.
# `install_extra NAME` leaves the project, with that extra, installed in the virtual environment $venv.

venv=${REDARROW_VENV:-$root/.venv}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

find_python() {
    for python in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
        if is_new_enough "$python"; then return; fi
    done
    found=$("${PYTHON:-python3}" --version 2>&1) || found="no Python"
    fail "Red Arrow needs Python 3.11 or later, and found $found." \
        "Install a newer one from https://www.python.org/downloads/, or set PYTHON to where it is."
}

# An editable install points at this folder, so moving the folder also calls for a new one.
wanted() {
    printf '%s\n' "$root"
    cat "$root/pyproject.toml" "$root/deploy/constraints.txt"
}

install_extra() {
    stamp=$venv/installed-$1
    if is_new_enough "$venv/bin/python" && [ -f "$stamp" ] && wanted | cmp -s - "$stamp"; then return; fi
    if ! is_new_enough "$venv/bin/python" || ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        find_python
        rm -f "$venv"/installed-* "$venv"/bin/python*
        "$python" -m venv "$venv" ||
            fail "Could not make a virtual environment in $venv." \
                "On Debian or Ubuntu, first run: sudo apt install python3-venv"
    fi
    echo "Installing Red Arrow into $venv. This takes a minute, and is not repeated." >&2
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint deploy/constraints.txt --editable ".[$1]") ||
        fail "The installation failed, for the reason above. Run this again to retry."
    wanted >"$stamp"
}
