"""Tags for a game's pages."""
