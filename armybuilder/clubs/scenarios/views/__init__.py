"""The pages of a club's scenarios."""
