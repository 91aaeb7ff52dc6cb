"""The pages of Paste a list. What the reader makes of a line is tested with the rules."""

from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.accounts.models import User
from armybuilder.lists.models import SavedList
from tests.player import Player
from tests.support import list_file
from units.rules import limits

pytestmark = pytest.mark.django_db

NEW = "/lists/paste/"
FORUM = "5 Panzer IV\n1 Hetzer\n2 Space Marines"


class Page(HTMLParser):
    """A page of Paste a list, whose form is sent as a browser with JavaScript off would send it."""

    def __init__(self, player, url, response=None):
        super().__init__()
        self.player, self.url = player, url
        self.response = response or player.client.get(url)
        self.fields, self.radios, self.token, self.box, self.words = {}, {}, None, "", ""
        self._in_box = False
        self.feed(self.response.text)
        self.words = " ".join(self.words.split())
        self.box = self.box.removeprefix("\n")

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        self._in_box = tag == "textarea"
        if attrs.get("type") == "radio":
            self.radios.setdefault(name, []).append(attrs["value"])
        if tag == "input" and (attrs.get("type") == "hidden" or "checked" in attrs):
            self.fields[name] = attrs["value"]
        if tag == "button" and name == "once":
            self.token = attrs["value"]

    def handle_endtag(self, tag):
        self._in_box = False

    def handle_data(self, data):
        if self._in_box:
            self.box += data
        else:
            self.words += data

    @property
    def questions(self):
        return [name for name in self.radios if name.startswith("pick-")]

    @property
    def picked(self):
        return [self.fields.get(name) for name in self.questions]

    def send(self, **fields):
        form = {**self.fields, "text": self.box, **fields}
        form["text"] = form["text"].replace("\n", "\r\n")
        return Page(self.player, self.url, self.player.client.post(self.url, form))

    def preview(self, text=None, **fields):
        return self.send(text=self.box if text is None else text, preview="", **fields)

    def pick(self, number, key):
        assert key in self.radios[self.questions[number]]
        return self.send(**{self.questions[number]: key})

    def save(self, **fields):
        page = self.send(once=self.token, **fields)
        self.player.url = page.response.get("Location", self.player.url)
        return page


def previewed(text, ruleset="wwii"):
    return Page(Player(), NEW).preview(text, ruleset=ruleset)


def into(player, text):
    return Page(player, f"{player.url}paste/").preview(text)


def counts(player):
    return [(entry.unit, entry.count) for entry in player.draft.army.units]


def test_it_is_linked_from_where_a_list_is_started_and_from_an_open_one(player):
    for address in ("/", "/lists/"):
        assert f'href="{NEW}"' in Player().client.get(address).text
    assert f'href="{NEW}?ruleset=gev"' in Player().client.get("/games/gev/").text
    assert Page(Player(), f"{NEW}?ruleset=gev").fields["ruleset"] == "gev"
    assert f'href="{player.url}paste/"' in player.page()


def test_a_preview_shows_prices_totals_and_the_verdict():
    page = previewed("2 Howitzer\n3 Heavy Tank", "gev")

    # A howitzer costs two armour units, and a heavy tank one.
    assert "2 × Howitzer Line 1: 2 Howitzer 4 AU" in page.words
    assert "Legal Armour units 7 of 12" in page.words
    assert "Not legal Armour units 14 of 12" in page.preview("7 Howitzer").words


def test_a_preview_writes_nothing_and_makes_no_guest():
    previewed(FORUM)
    with CaptureQueriesContext(connection) as queries:
        previewed(FORUM).pick(0, "panzer-iv-h")

    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    assert not User.objects.exists()


def test_an_unclear_line_is_asked_about_and_an_unknown_one_handed_back():
    page = previewed(FORUM)

    assert page.picked == [None]
    assert "Which did you mean? Line 1: 5 Panzer IV" in page.words
    assert "Not read Line 3: 2 Space Marines" in page.words
    assert page.box == FORUM


def test_saving_keeps_the_pick_and_puts_the_unread_line_in_the_notes():
    page = previewed(FORUM).pick(0, "panzer-iv-h")
    assert "Keep 1 unread line in the list's notes Others see the notes" in page.words

    page.save()

    assert counts(page.player) == [("panzer-iv-h", 5), ("hetzer", 1)]
    assert page.player.draft.army.notes == "Not read from the pasted text:\n2 Space Marines"
    assert "1 line was not read" in page.player.page()


def test_a_pick_can_be_taken_back():
    page = previewed(FORUM).pick(0, "panzer-iv-h").pick(0, "")
    page.save()

    assert counts(page.player) == [("hetzer", 1)]
    assert "5 Panzer IV" in page.player.draft.army.notes


def test_a_pick_follows_its_line_and_lands_on_no_other():
    page = previewed("5 Panzer IV\n2 Panzer IV").pick(0, "panzer-iv-h")

    assert page.preview("3 Panzer IV\n2 Panzer IV\n5 Panzer IV").picked == [None, None, "panzer-iv-h"]
    assert page.preview("2 Panzer IV").picked == [None]


def test_lines_that_read_alike_are_picked_apart_and_asked_about_again_when_one_goes():
    page = previewed("1 Panzer IV\n1 Panzer IV").pick(0, "panzer-iv-h")

    assert page.picked == ["panzer-iv-h", None]
    assert page.preview("1 Panzer IV").picked == [None]


def test_a_unit_that_was_not_offered_cannot_be_picked():
    page = previewed(FORUM)
    page = page.send(**{page.questions[0]: "tiger-i"})
    page.save()

    assert counts(page.player) == [("hetzer", 1)]


@pytest.mark.parametrize("change", [{"text": "9 Hetzer"}, {"text": f"{FORUM}\n1 Dalek"}, {"previewed": ""}])
def test_what_was_not_previewed_is_previewed_and_not_saved(change):
    page = previewed(FORUM).save(**change)

    assert "Not saved yet" in page.words
    assert not SavedList.objects.exists()
    assert page.save().response.status_code == 302


def test_a_double_tap_makes_one_list():
    page = previewed(FORUM)

    assert page.save().response.url == page.save().response.url
    assert SavedList.objects.count() == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 Hetzer\n" * 2001, "2,000"),
        ("é" * (limits.PASTE_BYTES // 2 + 1), "200 KB"),
        ("é" * 2_000_000, "200 KB"),
        ("\nDear Sir,\n</textarea><b>thank you for your letter.", "list"),
        (" \n", "Paste your list into the box first."),
    ],
    ids=["lines", "bytes", "megabytes", "no list", "empty"],
)
def test_a_refusal_says_why_and_leaves_the_text_in_the_box(text, said):
    page = previewed(text)

    assert page.response.status_code == 400
    assert said in page.response.context["refusal"]
    assert page.box == text
    assert page.token is None


def test_a_text_just_within_the_limit_is_not_pushed_past_it_by_a_browsers_line_ends():
    text = ("1 Hetzer".ljust(255) + "\n") * 800
    assert len(text) == limits.PASTE_BYTES

    assert previewed(text).response.status_code == 200


def test_with_no_game_chosen_or_named_it_asks_for_one():
    page = previewed(FORUM, ruleset="")

    assert "Choose" in page.response.context["refusal"]
    assert page.box == FORUM


def test_the_game_that_a_text_names_goes_before_the_one_on_the_page():
    page = previewed("Ogre/G.E.V.\n2 Howitzer", "wwii")

    assert page.fields["ruleset"] == "gev"
    page.save()
    assert counts(page.player) == [("howitzer", 2)]


def test_two_thousand_unclear_lines_are_paged_and_picks_outlast_the_page():
    page = previewed("1 Panzer IV\n" * 2000)
    assert len(page.questions) == 20
    assert len(page.response.content) < 150_000

    page = page.pick(0, "panzer-iv-h").send(page="100").pick(19, "panzer-iv-h")
    assert "1981–2000 of 2000" in page.words
    page.save()

    assert sum(count for _, count in counts(page.player)) == 2


def test_unread_lines_that_the_notes_cannot_hold_are_warned_of_before_saving():
    page = previewed("1 Hetzer\n" + f"2 {'z' * 97}\n" * 150)

    # Each takes 100 of the notes' 10,000 characters, and the heading takes some.
    assert "room for 99 of the 150 unread lines" in page.words
    page.save()
    assert len(page.player.draft.army.notes) <= limits.NOTE


def test_a_list_with_control_characters_in_an_unread_line_can_be_downloaded_and_opened():
    page = previewed("1 Hetzer\n2 Space\x00 Marines\x07")
    page.save()

    assert "Marines" in page.player.draft.army.notes
    assert Player().upload(page.player.file()).status_code == 302


def test_pasting_into_a_list_is_one_edit_that_applies_once_and_is_undone(player):
    player.do("add::gev")
    player.do("about", notes="Mine")
    page = into(player, "2 Howitzer\n3 Heavy Tank\n2 Space Marines")
    assert "Armour units 8 of 12" in page.words

    page.save()
    page.save()

    assert counts(player) == [("gev", 1), ("howitzer", 2), ("heavy-tank", 3)]
    assert player.draft.army.notes == "Mine\n\nNot read from the pasted text:\n2 Space Marines"
    player.do("undo")
    assert (counts(player), player.draft.army.notes) == ([("gev", 1)], "Mine")


def test_a_list_that_was_edited_since_the_preview_is_previewed_again(player):
    page = into(player, "2 Howitzer")
    player.do("add::gev")

    page = page.save()

    assert counts(player) == [("gev", 1)]
    assert "Armour units 5 of 12" in page.words
    page.save()
    assert counts(player) == [("gev", 1), ("howitzer", 2)]


def test_an_open_list_keeps_its_name_and_settings_and_says_so(player):
    other = Player()
    units = [{"unit": "howitzer"}]
    header = {"format": "armybuilder-list", "version": 1, "ruleset": "gev"}
    other.upload({**header, "name": "Theirs", "settings": {"armour_units": 30}, "units": units})
    player.do("about", name="Ours")

    page = into(player, Page(other, f"{other.url}text/").box)
    page.save()

    assert "are not taken: Name: Theirs Armour units: 30" in page.words
    assert (player.draft.army.name, player.draft.army.settings) == ("Ours", {})
    assert counts(player) == [("howitzer", 1)]


def test_an_open_list_prices_the_paste_by_its_own_catalogue(player):
    player.do("add::howitzer")
    file = player.file()
    (howitzer,) = file["catalogue"]["entries"]
    howitzer["name"] = "Long Tom"
    player.upload(file)
    revision = player.draft.revision

    into(player, "2 Long Tom").save()

    assert counts(player) == [("howitzer", 3)]
    assert player.draft.revision == revision


def test_a_paste_that_would_take_a_list_past_its_limit_is_refused(player):
    header = {"format": "armybuilder-list", "version": 1, "ruleset": "gev"}
    player.upload({**header, "units": [{"unit": "gev", "count": 1000}] * 20})

    page = into(player, "1 Howitzer")

    assert "the limit is 20,000" in page.words
    assert (page.box, page.token) == ("1 Howitzer", None)


def test_a_pasted_platoon_takes_the_place_of_the_empty_one_that_a_list_begins_with():
    player = Player().start("stargrunt")

    into(player, "1 Platoon").save()

    assert counts(player) == [("platoon", 1)]


def test_pasted_squads_join_the_platoon_that_the_list_has():
    player = Player().start("stargrunt", starter="")
    (platoon,) = player.draft.army.units

    into(player, "1 Squad").save()

    (after,) = player.draft.army.units
    assert after.children[:-1] == platoon.children
    assert after.children[-1].unit == "squad"


def test_the_bar_leads_with_what_is_unread_and_gives_no_verdict_until_nothing_is():
    page = previewed(FORUM)
    assert "1 to answer Save without 2 lines" in page.words
    assert f'href="#{page.questions[0]}"' in page.response.text
    assert "tag legal" not in page.response.text
    assert "status paste-unfinished" in page.response.text

    assert "2 not read Save without 2 lines" in page.pick(0, "").words
    assert "1 not read Save without 1 line" in page.pick(0, "panzer-iv-h").words
    whole = page.preview("1 Hetzer")
    assert "Save the list" in whole.words
    assert "tag legal" in whole.response.text


def test_lines_are_counted_and_noted_whole_until_a_part_is_left_out():
    line = "2nd sqd: 6 advanced rifles, 1 SAW, 1 zapper"
    page = previewed(f"Squad: 4 Gauss Rifles\n{line}", "stargrunt")
    assert "Leave it out" in page.words
    assert "Save without 1 line" in page.words
    page.save()
    assert page.player.draft.army.notes.splitlines()[1:] == [line]

    page = previewed(line, "stargrunt").pick(0, "")
    assert "Save without part of 1 line" in page.words
    page.save()
    assert page.player.draft.army.notes.splitlines()[1:] == ["1 zapper"]


def test_none_of_these_counts_as_an_answer_on_another_page():
    page = previewed("1 Hetzer\n" + "1 Panzer IV\n" * 21).pick(0, "").send(page="2").send()

    assert "20 to answer" in page.words
    assert 'name="page" value="1">20 to answer' in page.response.text


@pytest.mark.parametrize("is_new", [True, False])
def test_unread_lines_can_be_kept_out_of_the_notes(player, is_new):
    text = "1 Howitzer\n2 Space Marines"
    page = previewed(text, "gev") if is_new else into(player, text)
    del page.fields["keep_unread"]
    assert "keep_unread" not in page.preview().fields

    page.save()

    assert (counts(page.player), page.player.draft.army.notes) == ([("howitzer", 1)], "")
    assert "in the list's notes" not in Page(page.player, page.player.url).words


def test_a_pasted_unit_raises_the_count_of_an_equal_entry_and_of_no_other(player):
    player.upload(list_file("gev", {"unit": "howitzer"}, {"unit": "gev", "name": "Scout"}))

    into(player, "+1 howitzer\n1 GEV\n2 Howitzer\n1 GEV").save()

    assert counts(player) == [("howitzer", 4), ("gev", 1), ("gev", 2)]


def test_an_exports_equal_entries_stay_apart(player):
    other = Player()
    other.upload(list_file("gev", {"unit": "howitzer"}, {"unit": "gev"}, {"unit": "howitzer", "count": 2}))
    export = Page(other, f"{other.url}text/").box
    player.do("add::heavy-tank")

    into(player, export).save()

    assert counts(player) == [("heavy-tank", 1), ("howitzer", 1), ("gev", 1), ("howitzer", 2)]
