"""Filters for the match-up's templates."""
