"""The pages of guests and accounts."""
