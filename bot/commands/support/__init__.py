"""What the commands share: finding the game that is meant, replying, and the rate limit."""
