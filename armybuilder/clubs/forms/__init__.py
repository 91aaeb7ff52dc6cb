"""The clubs' forms. None of them writes."""
