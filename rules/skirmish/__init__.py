"""The Middle Earth skirmish. Rule ids such as SK-5.3 refer to data/rulebook.md."""
