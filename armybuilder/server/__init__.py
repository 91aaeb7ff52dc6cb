"""Running the site."""
