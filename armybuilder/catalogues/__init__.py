"""A player's or club's own units over a built-in catalogue, for any game: editing, history, import and export."""
