"""The rules for three and four players, checked from views and events, with none of the rules' code."""

from functools import cache

from rules.wotr.components.card_catalog import CARDS
from tests.rules.wotr.invariants import is_same_position
from tests.rules.wotr.play import GAME

OWNERS = {
    **dict.fromkeys(("gondor", "elves"), "gondor"),
    **dict.fromkeys(("rohan", "north", "dwarves"), "rohan"),
    "sauron": "witch-king",
    **dict.fromkeys(("isengard", "southrons"), "saruman"),
}
MINIONS = {"witch-king": "witch-king", "mouth-of-sauron": "witch-king", "saruman": "saruman"}
_LEADERS_TOPICS = {"fellowship-phase", "hunt-allocation", "before-tile", "after-tile", "hunt-damage", "guide"}
_LEADERS_TOPICS |= {"fellowship-to", "fellowship-through", "lure", "breaking"}
_ACTORS_TOPICS = {"action", "card", "recruit", "diplomacy", "move-from", "attack-from", "fly-from", "ring"}


def units(figures):
    return [id for id in figures if id.endswith(("-regular", "-elite"))]


def nations(figures):
    return {id.partition("-")[0] for id in units(figures)}


@cache
def owners(figures):
    return {OWNERS[nation] for nation in nations(figures)}


def controller(team, figures):
    def claim(seat):
        own = [id for id in units(figures) if owners((id,)) == {seat}]
        return len(own), sum(id.endswith("-elite") for id in own), seat == team.leader

    return max(team.seats, key=claim)


class TeamReferee:
    """Follows one game, an answer at a time."""

    def __init__(self):
        self.view, self.last_actor = None, {}
        self.last_used, self.in_use = set(), set()

    def check(self, before, outcome):
        was = self.view or GAME.view(before, None)
        prompts = GAME.prompts(outcome.state)
        now = was
        if not is_same_position(outcome.state, before):
            now = self.view = GAME.view(outcome.state, None)
            _check_position(now, prompts)
        _check_who_is_asked(now, prompts)
        for event in outcome.events:
            is_the_teams = event.kind == "versions-picked"
            assert event.audience is None or len(event.audience) == 1 or is_the_teams, (
                "Only its owner hears of a card."
            )
            self._check_order(was, event)
            if len(was.seats) == 3:
                self._check_repeats(was, event)
            if "side" in event.facts and len(was.players[event.facts["side"]].seats) == 2:
                _check_command(was, event)

    def _check_order(self, view, event):
        """Teammates act in turn, the one who does not lead first (MULTI-6, TEAM-7)."""
        if event.kind == "turn":
            self.last_actor = {}
        elif event.kind in ("action", "token", "pass") and event.facts["seat"]:
            side, seat = event.facts["side"], event.facts["seat"]
            team = view.players[side]
            assert len(team.seats) == 1 or seat != self.last_actor.get(side, team.leader)
            if event.kind != "pass":
                self.last_actor[side] = seat

    def _check_repeats(self, view, event):
        """The lone player uses no Nation in two actions running (MULTI-13)."""
        facts = event.facts
        if event.kind == "turn":
            self.last_used, self.in_use = set(), set()
        elif facts.get("side") != "free":
            return
        elif event.kind in ("action", "token"):
            self.last_used, self.in_use = self.in_use, set()
        elif event.kind == "recruit":
            self.in_use |= nations(facts["figures"])
        elif event.kind == "attack" or (event.kind == "move" and " move " in event.text):
            army = nations(facts["armies"]["free"] if event.kind == "attack" else facts["figures"])
            self.in_use |= army if len(army) == 1 else set()
            is_from_barred_region = army and facts["source"] in view.last_used.regions
            assert not is_from_barred_region or event.cause == "Through a Day and a Night"  # It may pass by.
        assert self.last_used.isdisjoint(self.in_use), event


def _check_position(view, prompts):
    for side, team in view.players.items():
        shared = {region for region, stack in view.figures[side].items() if len(owners(stack)) == 2}
        assert sorted([*team.mixed, *team.separate]) == sorted(shared if len(team.seats) == 2 else ())
        assert set(team.offers_to_mix) <= set(team.separate)
        assert team.leader == team.seats[(view.turn - 1) % len(team.seats)]
        for region, seat in team.mixed.items():
            assert seat == controller(team, view.figures[side][region])
        assert sum(view.seats[seat].points_taken for seat in team.seats) == team.victory_points
        if view.result and view.result.winners[0] in team.seats:
            assert view.result.winners == team.seats
    lost = sum(player.points_lost for player in view.seats.values())
    assert lost == sum(team.victory_points for team in view.players.values())
    for seat, player in view.seats.items():
        if player.hand.character + player.hand.strategy > (6 if seat == "free" else 4) and not view.result:
            assert prompts[seat].topic == "discard"
    if battle := view.battle:
        defender = "free" if battle.attacker == "shadow" else "shadow"
        assert battle.site not in view.players[defender].separate


def _check_who_is_asked(view, prompts):
    for seat in [seat for seat, prompt in prompts.items() if not prompt.optional]:
        side, topic = view.seats[seat].side, prompts[seat].topic
        team = view.players[side]
        if view.battle and topic not in ("draw", "discard"):
            army = view.battle.armies[side]
            assert seat == (controller(team, army) if units(army) else view.battle.controllers[side])
        elif topic in _LEADERS_TOPICS:
            assert seat == team.leader
        elif topic in _ACTORS_TOPICS:
            assert seat == view.acting
    assert all(prompt.topic in ("mix", "exchange") for prompt in prompts.values() if prompt.optional)


def _check_command(view, event):
    """A player uses only what is his (MULTI-7, MULTI-8, MULTI-10). `view` is from before the answer."""
    facts, team = event.facts, view.players[event.facts["side"]]
    if event.kind == "card":
        assert facts["seat"] == view.acting and CARDS[facts["card"]].seat in (None, view.acting)
    elif event.kind == "attack":
        assert controller(team, facts["armies"][facts["side"]]) == view.acting
        assert team.mixed.get(facts["source"], view.acting) == view.acting or "Corsairs" in event.cause
    elif event.kind == "move" and " move" in event.text and view.acting in team.seats:
        if units(facts["figures"]):
            assert controller(team, facts["figures"]) == view.acting
            assert len(owners(tuple(facts["figures"]))) == 1 or view.acting in team.mixed.values()
        else:
            assert all(MINIONS.get(id, view.acting) == view.acting for id in facts["figures"])
    elif event.kind == "recruit" and event.cause.endswith(": Recruit"):
        (figure,) = facts["figures"]
        assert OWNERS["sauron" if figure == "nazgul" else figure.partition("-")[0]] == view.acting
