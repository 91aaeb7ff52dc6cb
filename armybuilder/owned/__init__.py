"""The pages of Models I own, and a list's shopping list. `catalogues.owned` keeps the counts."""
