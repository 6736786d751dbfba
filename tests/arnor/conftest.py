from tests.bot.conftest import club, faults, simcord_bot

__all__ = ["club", "faults", "simcord_bot"]
