"""What matters most in a turn's events: a rout, or else the losses."""

from rules.kernel.news import News


class SkirmishNews(News):
    important = ("rout", "losses")
    bookkeeping = ("submitted",)
