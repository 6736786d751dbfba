"""/check and /forget, which concern games and leagues alike, and so sit above both."""
