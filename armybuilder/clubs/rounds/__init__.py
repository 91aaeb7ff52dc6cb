"""The rounds of an event: pairings, results and standings."""
