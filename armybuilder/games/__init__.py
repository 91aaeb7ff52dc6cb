"""Each game's public pages: catalogue, rules and workshops."""
