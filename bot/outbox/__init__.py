"""Delivers what is waiting to be said: the games' messages and the leagues' notices."""

from bot.outbox.sender import OutboxSender

__all__ = ["OutboxSender"]
