"""Lists as text: those that people type, and those that we export."""
