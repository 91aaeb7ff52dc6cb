"""The JSON routes. They store nothing and need no account."""
