"""The record sheet of a game on a real table, on one phone or two."""
