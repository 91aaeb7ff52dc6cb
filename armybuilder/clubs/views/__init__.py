"""A club's own pages: finding it, its front page and its organisers."""
