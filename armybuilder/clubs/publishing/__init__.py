"""The forces that a club publishes."""
