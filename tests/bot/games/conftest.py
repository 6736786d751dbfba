"""Fixtures that the tests of several games share."""

import json

import pytest

from rules.arnor.game import GAME
from tests.rules.arnor.campaign import Campaign


@pytest.fixture
def begin(club, monkeypatch):
    """Starts three players and an umpire from a position, and returns them by seat. Ann is Angmar."""

    async def begin(*armies, dice, **options):
        wanted = {"players": 3, "umpire": True, **options}
        state = Campaign(*armies, dice=dice, **wanted).state
        set_up = GAME._set_up  # /game new also tries other numbers of players, to learn their seats.
        monkeypatch.setitem(
            vars(GAME), "_set_up", lambda given: state.clone() if given == wanted else set_up(given)
        )
        people = [club.ann, club.bob, club.cat, club.person("Dan")]
        guests = {"opponent": club.bob.member, "opponent2": club.cat.member, "umpire": people[3].member}
        await club.ann.type("game new", game="arnor", side="angmar", **guests, **options)
        for person in people[1:]:
            await person.press(club.latest("Accept", club.lobby), "Accept")
        [(stored,)] = club.rows("SELECT options FROM tables")
        assert json.loads(stored) == wanted
        seats = dict(club.rows("SELECT user_id, seat FROM players"))
        return {seats[person.id]: person for person in people}

    return begin
