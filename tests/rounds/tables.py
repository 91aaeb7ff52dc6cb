"""Two players at a table, who send the forms that their pages draw."""

from html.parser import HTMLParser

from django.test import Client

from armybuilder.battles.models import Battle
from armybuilder.clubs.rounds.results import result_of
from tests.battles.table import mark
from tests.clubs.world import Player, done, on_board, tanks

from .league import paired


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms = []
        self.button = None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"action": given.get("action"), "fields": {}, "buttons": []})
        elif tag == "input" and self.forms and (given.get("type") != "radio" or "checked" in given):
            self.forms[-1]["fields"][given.get("name", "")] = given.get("value") or ""
        elif tag == "button" and self.forms:
            self.button = {"words": "", "sends": {given["name"]: given.get("value") or ""} if "name" in given else {}}
            self.forms[-1]["buttons"].append(self.button)

    def handle_data(self, data):
        if self.button:
            self.button["words"] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.button = None


def press(client, page, words, **typed):
    """Send the form that has this button, as a browser would. The `page` may be an address, or one drawn earlier."""
    page = client.get(page) if isinstance(page, str) else page
    for form in _Forms(page).forms:
        for button in form["buttons"]:
            if " ".join(button["words"].split()) == words:
                action = form["action"] or page.wsgi_request.get_full_path()
                return client.post(action, form["fields"] | button["sends"] | typed)
    raise AssertionError(f"The page has no button “{words}”.")


class Table:
    """Ann has two heavy tanks, and Bob three."""

    def __init__(self, olga, event, *, revealed=True):
        self.ann, self.bob = Player(event, "Ann"), Player(event, "Bob")
        self.ann.submit(tanks(2, "Iron fist"))
        self.bob.submit(tanks(3, "Steel rain"))
        if revealed:
            done(on_board(olga, event, "reveal"))
        [self.pairing] = paired(event, (self.ann.entrant, self.bob.entrant))
        self.url = f"/pairings/{self.pairing.key}/"

    @property
    def result(self):
        return result_of(self.pairing, self.pairing.claims.all())

    def start(self):
        done(press(self.ann.client, self.ann.url, "Start the battle"))
        return Battle.objects.get(pairing=self.pairing)

    def fight(self):
        """Ann destroys two tanks and loses one: at 6 victory points each, 12 to 6."""
        battle = self.start()
        mark(self.ann.client, battle, destroyed(2, 1), destroyed(2, 2), destroyed(1, 1))
        done(self.ann.client.post(f"{battle.get_absolute_url()}end/"))
        return battle


def destroyed(side, copy):
    return f"{side}:0:{copy}:destroyed:1"


def says(player, first="", second="", button="Save the result", page=None, **more):
    return press(player.client, page or player.url, button, first_score=first, second_score=second, **more)


def second_device(player, client=None):
    client = client or Client()
    done(client.post(player.entrant.private_url))
    return client
