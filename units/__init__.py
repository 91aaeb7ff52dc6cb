"""What can be fielded, and at what price."""
