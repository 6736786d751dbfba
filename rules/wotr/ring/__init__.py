"""The Fellowship's journey, and the Hunt for the Ring."""
