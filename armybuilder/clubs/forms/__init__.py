"""A club's own forms, and the fields that every feature's forms share. None of them writes."""
