"""An organiser writes a scenario and makes an event of it, through the site's own pages."""

from html.parser import HTMLParser

from armybuilder.clubs.models import ClubScenario, Event
from tests.clubs import world
from tests.clubs.world import done
from units import catalogues

SIDES = ({"name": "Raiders", "s-armour_units": 6}, {"name": "Guards", "s-armour_units": 4})


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent = {}
        self.open = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_unticked = given.get("type") in ("checkbox", "radio") and "checked" not in given
        if tag == "input" and "name" in given and not is_unticked:
            self.sent.setdefault(given["name"], []).append(given.get("value", "on" if "checked" in given else ""))
        elif tag in ("select", "textarea"):
            self.open = tag, given["name"]
        elif tag == "option" and ("selected" in given or self.open[1] not in self.sent):
            self.sent[self.open[1]] = [given["value"]]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.sent[self.open[1]] = [data.strip()]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def as_drawn(response):
    """What a browser would send for the page's form, left alone."""
    fields = _Fields()
    fields.feed(response.text)
    return fields.sent


def resend(client, url, **changes):
    page = client.get(url, follow=True)
    return client.post(page.wsgi_request.get_full_path(), as_drawn(page) | changes)


def sending(client, club, *sides, game="gev", **fields):
    form = {
        "name": "The bridge",
        "briefing": "Take the bridge by dawn.",
        "victory": "Whoever holds it.",
        "credit": "By Olga.",
        "turn_limit": 8,
        "revision": catalogues.built_in_revision(game).pk,
    }
    for slot, side in enumerate(sides or SIDES):
        form |= {f"side{slot}-{name}": value for name, value in side.items()}
    return client.post(f"{club.get_absolute_url()}scenarios/new/?game={game}", form | fields)


def row_at(url):
    return ClubScenario.objects.get(key=url.split("/")[2])


def draft(client, club, *sides, **fields):
    return row_at(done(sending(client, club, *sides, **fields)))


def manage(client, row, do, **fields):
    return client.post(f"{row.get_absolute_url()}manage/", {"do": do, **fields})


def publishing(client, row):
    """Gives the page that pressing Publish on the preview leads to."""
    seen = world.hidden(client.get(row.get_absolute_url()), "seen")
    page = client.post(f"{row.get_absolute_url()}manage/", {"do": "publish", "seen": seen}, follow=True)
    row.refresh_from_db()
    return world.text(page)


def published(client, club, *sides, **fields):
    row = draft(client, club, *sides, **fields)
    assert "Published." in publishing(client, row)
    return row


def event_from(client, club, address, **changes):
    url = f"{club.get_absolute_url()}events/new/?scenario={address}"
    board = done(resend(client, url, starts_at=world.clock(world.NEXT_WEEK), **changes))
    return Event.objects.get(key=board.split("/")[2])
