"""Tags that a template loads by name."""
