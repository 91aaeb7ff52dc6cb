"""Each game's pages."""
