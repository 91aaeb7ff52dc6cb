"""An event's forms. None of them writes."""
