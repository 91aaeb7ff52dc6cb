"""An event as a calendar file."""

from datetime import UTC, datetime, timedelta

import icalendar
from django.utils import timezone

from ..models import Event


class _Text(icalendar.vText):
    """icalendar takes a backslash before an N for a line break that is escaped already. In a name it is not one."""

    def to_ical(self) -> bytes:
        return b"N".join(icalendar.vText(part).to_ical() for part in self.split("N"))


def calendar(event: Event, address: str) -> bytes:
    """The game day, and the deadline with a reminder a day before. Times are UTC, which every calendar reads."""
    found = icalendar.Calendar()
    found.add("prodid", "-//Army Builder//Events//EN")
    found.add("version", "2.0")
    day = _entry(event, address, "day", event.name, event.starts_at)
    if event.venue:
        day.add("location", _Text(event.venue))
    deadline = _entry(event, address, "deadline", f"{event.lists_name} due: {event.name}", event.due())
    reminder = icalendar.Alarm()
    reminder.add("action", "DISPLAY")
    reminder.add("description", _Text(f"{event.lists_name} for {event.name} are due tomorrow"))
    reminder.add("trigger", timedelta(days=-1))
    deadline.add_component(reminder)
    found.add_component(day)
    found.add_component(deadline)
    return bytes(found.to_ical())


def _entry(event: Event, address: str, part: str, summary: str, moment: datetime) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("uid", f"{event.key}-{part}@armybuilder")
    entry.add("dtstamp", timezone.now())
    entry.add("sequence", event.edits)
    entry.add("summary", _Text(summary))
    entry.add("dtstart", moment.astimezone(UTC))
    paragraphs = filter(None, (f"{event.game.name} at {event.club}", event.about, address))
    entry.add("description", _Text("\n\n".join(paragraphs)))
    entry.add("url", address)
    entry.add("status", "CANCELLED" if event.cancelled else "CONFIRMED")
    return entry
