"""The pages of published forces."""
