"""The solver's pages and JSON routes."""
