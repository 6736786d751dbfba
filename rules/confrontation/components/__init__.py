"""What comes in the box: the board, the cards and the characters."""
