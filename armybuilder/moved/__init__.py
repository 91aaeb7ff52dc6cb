"""Keeps the names that a release had working. `table` lists them, and new code uses none of them."""
