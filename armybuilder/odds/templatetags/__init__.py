"""Tags for the links that other pages include."""
