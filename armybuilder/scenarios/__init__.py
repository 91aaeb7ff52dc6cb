"""A scenario's public page, and building or playing one of its sides."""
