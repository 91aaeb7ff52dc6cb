"""Saved lists: the builder, sharing and files."""
