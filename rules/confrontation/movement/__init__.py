"""Which moves are legal, and making one."""
