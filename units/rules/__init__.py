"""The rules engine and the games: plain Python, with no Django and no I/O."""
