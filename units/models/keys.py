"""Keys for addresses."""

import secrets


def new_key() -> str:
    """128 random bits, so that an address cannot be guessed."""
    return secrets.token_urlsafe(16)
