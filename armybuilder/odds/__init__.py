"""Combat odds and match-ups."""
