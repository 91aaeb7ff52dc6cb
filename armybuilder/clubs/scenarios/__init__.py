"""A club's own scenarios: writing one, publishing it, and its pages."""
