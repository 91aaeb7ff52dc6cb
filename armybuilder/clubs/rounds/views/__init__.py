"""The pages of an event's rounds."""
