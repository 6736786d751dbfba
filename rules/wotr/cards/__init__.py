"""The Event halves of the 96 cards: a module for each deck, gathered in `events`."""
