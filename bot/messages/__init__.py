"""Any prompt as controls, any event as text, and delivery of the outbox. Knows no game."""
