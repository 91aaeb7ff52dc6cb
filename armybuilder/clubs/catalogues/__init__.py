"""A club's catalogues: the draft, its review, and the published revisions."""
