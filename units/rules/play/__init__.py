"""The record of a battle: marks, and all that follows from them."""
