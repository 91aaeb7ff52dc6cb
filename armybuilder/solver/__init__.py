"""Finishing, mending and making up lists, and finding designs."""
