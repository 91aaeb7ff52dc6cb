"""The pages of a club's catalogues."""
