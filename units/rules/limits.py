"""The limits of a list, as docs/formats.md states them."""

FILE_BYTES = 2 * 1024 * 1024
#: A downloaded file adds its catalogue entries to a list that may already have filled `FILE_BYTES`.
DOWNLOAD_BYTES = 8 * 1024 * 1024
ENTRIES = 2_000
DEPTH = 6
COUNT = 1_000
PIECES = 20_000
NAME = 200
NOTE = 10_000
# Far above any budget, and low enough that no arithmetic on it is slow.
NUMBER = 10**15
PASTE_BYTES = 200 * 1024
PASTE_LINES = 2000
# For a typed list: the characters in one line, and the names, counts and asides in all of them.
PASTE_LINE_LENGTH = 2000
PASTE_CLAUSES = 6000
