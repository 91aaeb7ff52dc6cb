"""Backups. Whichever database it came from, a backup is a zip that holds a SQLite file, so it restores to either."""
