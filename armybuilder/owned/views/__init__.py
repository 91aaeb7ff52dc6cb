"""The views of Models I own."""
