"""Training the head that traces procedures."""
