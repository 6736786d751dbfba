"""War of the Ring, second edition. Rule ids such as MOVE-3 refer to data/rulebook.md."""
