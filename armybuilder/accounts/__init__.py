"""Guests and signing in."""
