"""Spreadsheets: bytes to rows to catalogue items, and back. Nothing here needs Django.

    book = isolation.read(data)                        # bytes -> cells, in a child process
    found = reading.read(book, mapping)                # cells -> rows, and the problems with them
    change = matching.preview(found, catalogue_items)  # rows -> new, changed, unchanged and refused
    items = change.laid_over(own_items)                # what to store

`catalogue_items` is any list of GEV-WWII items that holds the thresholds: a player's, or a club's draft.
"""
