"""What the server answers for itself: health, robots.txt and errors."""
