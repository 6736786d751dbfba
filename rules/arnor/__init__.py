"""The Fall of Arnor campaign. Rule ids such as AR-6.2 refer to data/rulebook.md."""
