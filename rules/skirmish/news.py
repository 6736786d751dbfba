"""What matters most in a turn's events: a rout, or else the losses."""

from rules.kernel.news import EventRanking


class SkirmishEventRanking(EventRanking):
    important = ("rout", "losses")
    bookkeeping = ("submitted",)
