"""What comes in the box: the board, the figures, the dice, the tiles and the cards."""
