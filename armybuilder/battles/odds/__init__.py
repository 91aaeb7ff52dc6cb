"""Odds between the survivors of a battle."""
