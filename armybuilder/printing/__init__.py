"""What goes to the table: rosters, cards, counters and text."""
