"""/check, /forget and /watch, which concern games and leagues alike, and so sit above both."""
