"""The builder: what its forms do, and what its page draws."""
