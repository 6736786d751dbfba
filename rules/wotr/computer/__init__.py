"""The computer player, and a greedy one to measure it against. See docs/computer.md."""

from rules.wotr.computer.baseline import greedy

__all__ = ["greedy"]
