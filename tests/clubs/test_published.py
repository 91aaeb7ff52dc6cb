import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.clubs.models import PublishedForce
from armybuilder.lists.models import FrozenList
from tests.support import list_file, unit
from units import catalogues
from units.models import UnitType
from units.rules import registry

from . import world
from .world import done, hidden, publish, publishing, refused, save_list, tanks, text

ATOM = "{http://www.w3.org/2005/Atom}"


@pytest.fixture
def saved(olga):
    return save_list(olga, tanks(2))


@pytest.fixture
def force(olga, club, saved):
    return publish(olga, club, saved)


def record(force):
    return [Client().get(f"{force.get_absolute_url()}{part}").content for part in ("", "list.json", "report.json")]


def feed(club, query=""):
    root = ElementTree.fromstring(Client().get(f"{club.get_absolute_url()}feed.atom{query}").content)
    return [entry.findtext(f"{ATOM}title") for entry in root.iter(f"{ATOM}entry")]


def double_every_price(monkeypatch):
    """As an upgrade that changed a rule would."""
    game = type(registry.game("gev"))
    charges = game.charges

    def doubled(self, piece, force):
        return [replace(c, amounts={k: 2 * v for k, v in c.amounts.items()}) for c in charges(self, piece, force)]

    monkeypatch.setattr(game, "charges", doubled)


def test_a_published_force_has_its_working_a_qr_code_and_a_preview(force):
    page = Client().get(force.get_absolute_url())
    assert all(words in text(page) for words in ("2 × Heavy Tank", "Armour units 2 of 12"))
    assert "Priced by" not in text(page)
    html = page.content.decode()
    assert f'aria-label="QR code of http://testserver{force.get_absolute_url()}"' in html
    assert '<meta property="og:title" content="Iron fist">' in html
    assert 'og:description" content="Ogre/G.E.V. · Olga · Legal · Armour units 2 of 12' in html
    assert Client().get(f"{force.get_absolute_url()}qr.png").content.startswith(b"\x89PNG")


def test_no_edit_deletion_price_change_or_upgrade_alters_it(olga, saved, force, monkeypatch):
    before = record(force)
    done(olga.post(saved.get_absolute_url(), {"do": "add::howitzer"}))
    saved.delete()
    row = UnitType.objects.get(ruleset="gev", key="heavy-tank")
    row.stats["armour_units"] = 5
    row.save()
    assert catalogues.freeze_built_in(registry.game("gev")).number == 2
    double_every_price(monkeypatch)
    monkeypatch.setattr("units.rules.listfile.VERSION", 2)
    assert record(force) == before
    assert json.loads(before[2])["totals"]["armour_units"] == "2"


def test_a_reader_says_so_when_todays_rules_give_other_numbers(olga, club, monkeypatch):
    url = publish(olga, club, save_list(olga, tanks(7))).get_absolute_url()
    assert "re-priced" not in text(Client().get(f"{url}print/"))
    double_every_price(monkeypatch)
    assert "it was legal and is not legal; Armour units was 7 and is 14" in text(Client().get(f"{url}print/"))
    for reader in ("print/", "list.csv", "text/", "odds/"):
        assert "(re-priced)" in text(Client().get(f"{url}{reader}")).replace("\\", "")


def test_its_page_is_the_same_for_everyone_and_may_be_cached_for_a_minute(olga, force):
    url = force.get_absolute_url()
    with CaptureQueriesContext(connection) as queries:
        theirs, anyones = olga.get(url), Client().get(url)
    assert theirs.content == anyones.content
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not theirs.cookies
    assert "Cookie" not in theirs.get("Vary", "")
    assert theirs["Cache-Control"] == "public, max-age=60"
    again = Client().get(url, headers={"If-None-Match": theirs["ETag"]})
    assert (again.status_code, again["Cache-Control"]) == (304, "public, max-age=60")


def test_a_withdrawal_says_so_and_leaves_nothing_of_any_version(olga, club, saved, force):
    url = force.get_absolute_url()
    tag = Client().get(url)["ETag"]
    second = publish(olga, club, saved, note="Again")
    done(olga.post(f"{second.get_absolute_url()}manage/", {"do": "withdraw", "because": "At the player's wish."}))
    page = refused(Client().get(url, headers={"If-None-Match": tag}), 410)
    assert "withdrew it" in page
    assert "At the player's wish." in page
    assert "Iron fist" not in page + text(Client().get(club.get_absolute_url()))
    assert feed(club) == []
    assert "Iron fist" in text(olga.get(f"{club.get_absolute_url()}withdrawn/"))
    done(olga.post(f"{url}manage/", {"do": "reinstate"}))
    assert feed(club) == ["Iron fist (version 2)"]


def test_a_correction_is_a_new_version_and_the_old_address_points_to_it(olga, club, saved, force):
    done(olga.post(saved.get_absolute_url(), {"do": "add::howitzer"}))
    second = publish(olga, club, saved, note="Forgot the gun")
    old = Client().get(force.get_absolute_url())
    assert "This version has been corrected" in text(old)
    assert second.get_absolute_url() in old.content.decode()
    assert "Howitzer" not in text(old)
    assert "1 × Howitzer" in text(Client().get(second.get_absolute_url()))
    assert feed(club) == ["Iron fist (version 2)"]
    assert olga.get(f"{club.get_absolute_url()}publish/?list={saved.key}&corrects={force.key}").status_code == 404


def test_an_illegal_list_is_published_only_with_a_waiver_which_shows(olga, club):
    over = save_list(olga, tanks(13))
    assert "unless you record a waiver" in refused(publishing(olga, club, f"list={over.key}", waiver=" "))
    assert not FrozenList.objects.exists()
    url = publish(olga, club, over, waiver="A demonstration game.").get_absolute_url()
    assert "the club has allowed it. A demonstration game." in text(Client().get(url))
    assert "Not legal" in text(Client().get(url))
    for address in (f"{url}print/", f"{club.get_absolute_url()}feed.atom"):
        assert "A demonstration game." in text(Client().get(address))


def test_a_list_edited_after_its_preview_is_not_published_unseen(olga, club, saved):
    url = f"{club.get_absolute_url()}publish/?list={saved.key}"
    seen = hidden(olga.get(url), "seen")
    done(olga.post(saved.get_absolute_url(), {"do": "add::howitzer"}))
    assert "has changed since" in refused(olga.post(url, {"seen": seen}))
    assert not PublishedForce.objects.exists()


def test_sending_the_form_twice_publishes_once(olga, club, saved):
    url = f"{club.get_absolute_url()}publish/?list={saved.key}"
    form = {"seen": hidden(olga.get(url), "seen"), "corrects": ""}
    assert done(olga.post(url, form)) == done(olga.post(url, form))


def test_an_organiser_cannot_publish_someone_elses_list_or_correct_another_clubs(olga, club, saved, force):
    pat = world.member("pat")
    url = f"{world.start_club(pat, 'York').get_absolute_url()}publish/"
    assert pat.get(f"{url}?list={saved.key}").status_code == 404
    assert pat.get(f"{url}?list={save_list(pat, tanks(1)).key}&corrects={force.key}").status_code == 404


def test_a_copy_is_the_readers_own_at_the_clubs_prices(olga, club):
    row = world.start_catalogue(olga, club)
    world.change_item(olga, row, "heavy-tank", s_armour_units="2")
    world.publish_revision(olga, row)
    builder = done(olga.post(row.get_absolute_url()))
    done(olga.post(builder, {"do": "add::heavy-tank"}))
    force, reader = publish(olga, club, olga.user.lists.get()), Client()
    assert "Armour units 2 of 12" in text(reader.get(done(reader.post(f"{force.get_absolute_url()}copy/"))))


def test_the_page_and_the_feed_filter_by_game_title_player_and_unit(olga, club, force):
    other = {**list_file("wwii", unit("panzer-i-b")), "name": "Blücher <&>"}
    publish(olga, club, save_list(olga, other), player="Zoe")
    assert feed(club) == ["Blücher <&>", "Iron fist"]
    for query in ("?game=wwii", "?q=blucher", "?q=zoe", "?q=PANZER+zoe%00", "?q=pz+1+ausf+b", "?q=zoe+german+tanks"):
        assert feed(club, query) == ["Blücher <&>"]
        page = text(Client().get(f"{club.get_absolute_url()}{query}"))
        assert ("Blücher <&>" in page, "Iron fist" in page) == (True, False)
    assert feed(club, "?game=wwii&q=olga") == []
    assert feed(club, "?q=pz+2") == feed(club, "?q=olga+pz+1") == []


def test_what_a_player_typed_stays_text_on_the_frozen_page(olga, club):
    script = "<script>alert(1)</script>"
    raw = {**list_file("gev", {"unit": "heavy-tank", "name": script, "notes": script}), "name": script, "notes": script}
    force = publish(olga, club, save_list(olga, raw), player=script, note=script)
    assert script not in Client().get(force.get_absolute_url()).content.decode()
