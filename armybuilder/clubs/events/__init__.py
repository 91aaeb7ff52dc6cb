"""Events: their sides and limits, players' entries, and the organiser's rulings."""
