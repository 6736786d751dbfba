"""The rules in words, by the ids that refusals and throws cite."""

from rules.kernel import rulebook

RULES = rulebook.read("rules.skirmish")
