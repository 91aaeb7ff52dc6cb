"""The one matcher of units' names, for searches, sheets and pasted lists. docs/internals.md describes it."""
