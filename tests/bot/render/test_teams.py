"""What the pictures add in a game for three or four."""

from bot import render
from bot.render.wotr import cards, figures, teams
from rules.wotr.game import GAME
from tests.rules.wotr.teams.seating import seated

BOARD = "osgiliath:go3,ro2/north-ithilien:sa2,se4/dale:no1,el1"


def test_the_map_says_who_leads_whose_go_it_is_and_who_controls_a_mixed_army():
    view = seated(BOARD, go="rohan", mixed=["osgiliath", "north-ithilien"]).view
    alt = render.whole("wotr", view, ()).alt
    for words in (
        "Rohan to act",
        "Gondor leads",
        "Witch-king leads",
        "Saruman controls the mixed Army in North",
    ):
        assert words in alt
    for region, seat in (("osgiliath", "gondor"), ("north-ithilien", "saruman"), ("dale", None)):
        arranged = figures.arrange(region, figures.crowd_in(view, region))
        plates = {
            one: teams.controller(one, arranged.style.initials, arranged.style.zoom) for one in view.seats
        }
        sprites = [sprite for sprite, _ in arranged.markers]
        assert [one for one, plate in plates.items() if plate in sprites] == [seat] * bool(seat)


def test_a_card_that_only_the_teammate_can_play_is_marked():
    def hand_of(seat, players):
        play = seated(go="saruman", players=players, hands={seat: ["guards-of-the-citadel"]})
        return cards.hand(GAME.view(play.state, seat)).data

    assert hand_of("gondor", 4) == hand_of("free", 3) != hand_of("rohan", 4)
