"""Where release 0.1.0 kept these helpers. Games written against that release import them from here."""

from bot.play.drafts.typed_choices import answers_to, questions_ahead

__all__ = ["answers_to", "questions_ahead"]
