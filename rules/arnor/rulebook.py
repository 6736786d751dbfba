"""The rules in words, by the ids that refusals cite."""

from rules.kernel import rulebook

RULES = rulebook.read("rules.arnor")
