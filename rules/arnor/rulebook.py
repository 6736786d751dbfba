"""The rules in words, by the ids that refusals cite."""

from rules.skirmish import rulebook

RULES = rulebook.read("rules.arnor")
