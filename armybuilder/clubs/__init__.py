"""Clubs: their catalogues, published forces and events."""
