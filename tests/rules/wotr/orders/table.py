"""A position with standing orders, which answer after each move as they do in the bot."""

import msgspec

from rules.kernel import Order
from rules.kernel.orders import follow, with_orders
from tests.rules.wotr.play import GAME, position


class Table:
    """A position at which every answer given in person is followed by the standing orders."""

    def __init__(self, board="-", **parts):
        self.play = position(board, **parts)
        self.standing = {"free": [], "shadow": []}
        self.obeyed, self.lapsed = [], []

    def offers(self, seat):
        return {offer.id: offer for offer in GAME.orders.offers(self.play.state, seat)}

    def orders(self, seat, *ids):
        for id in ids:
            self.standing[seat] = with_orders(self.standing[seat], self.offers(seat)[id].orders)

    def queues(self, seat, *answers):
        answers = [(answer,) if isinstance(answer, str) else answer for answer in answers]
        self.standing[seat].append(GAME.orders.queue(self.play.state, seat, answers))

    def answers(self, seat, *answers):
        play, seen = self.play, len(self.play.events)
        getattr(play, seat).chooses(*answers)
        # Orders are stored between moves.
        standing = msgspec.json.decode(msgspec.json.encode(self.standing), type=dict[str, list[Order]])
        followed = follow(GAME, play.state, play.events[seen:], standing, play.chance)
        play.state, self.standing = followed.state, followed.standing
        play.events += [event for one in followed.obeyed for event in one.outcome.events]
        self.obeyed += [f"{one.seat} {one.prompt.topic} {'+'.join(one.answer)}" for one in followed.obeyed]
        self.lapsed += [order.slot for _, order in followed.lapsed]

    def declares(self, origin, site):
        """Shadow's attack, up to its last answer, which is returned."""
        self.answers("shadow", "army:attack", origin, site)
        return self.play.shadow.prompt.suggested


def slots(table, seat):
    return sorted(order.slot for order in table.standing[seat])


def reasons(table, seat):
    state = table.play.state
    prompt = GAME.prompts(state).get(seat)
    return [r for order in table.standing[seat] if (r := GAME.orders.why_not(order, seat, state, prompt))]
