"""The steps of reading a list that a person typed. `listtext.pasted` runs them, and docs/internals.md tells how."""
