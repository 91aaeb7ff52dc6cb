import html
import re
from dataclasses import replace

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.lists import store
from armybuilder.lists.models import SavedList
from tests.support import cases, check, unit
from units import catalogues
from units.models import Catalogue
from units.rules import registry

pytestmark = pytest.mark.django_db
GAMES = ["gev", "wwii", "ground-war", "stargrunt", "one-hour"]


@pytest.fixture
def me(client):
    user = User.objects.create_user("me")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return user


def keep(owner, army, revision=None):
    return store.create(owner, army, revision or catalogues.built_in_revision(army.ruleset))


def listed(owner, ruleset, *units):
    return keep(owner, check(ruleset, *units).army)


def share(saved):
    store.set_shared(saved.owner, saved.key, True)
    return f"/s/{SavedList.objects.get(pk=saved.pk).share_key}/"


def text(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


@pytest.mark.parametrize("case", cases("odds.jsonl"), ids=lambda case: case["title"])
def test_the_route_answers_each_worked_shot_with_no_account_or_token(case):
    response = Client(enforce_csrf_checks=True).post("/api/v1/odds", case["request"], "application/json")
    assert response.json()["outcomes"] == case["expect"]
    assert not User.objects.exists()


def test_the_route_gives_a_reason_with_200_and_a_refusal_with_400(client):
    shot = {"ruleset": "gev", "attackers": [unit("gev")], "target": unit("gev"), "range": 3}
    far = client.post("/api/v1/odds", shot, "application/json")
    assert (far.status_code, far.json()["outcomes"]) == (200, None)
    assert far.json()["reason"] == "GEV has range 2, and the target is 3 hexes away."
    crowd = client.post("/api/v1/odds", shot | {"attackers": [unit("gev", 101)]}, "application/json")
    assert (crowd.status_code, "at most 100" in crowd.json()["error"]) == (400, True)


@pytest.mark.parametrize("ruleset", GAMES)
def test_each_games_pages_open_with_an_answer(client, me, ruleset):
    url = keep(me, registry.game(ruleset).starter).get_absolute_url()
    for address in (f"/games/{ruleset}/odds/", f"{url}odds/", f"{url}odds/?against=starter"):
        assert 'class="chances"' in client.get(address).text
    assert 'class="heat-' in client.get(f"{url}match-up/?against=starter").text
    assert f'href="{url}match-up/"' in client.get(url).text


@pytest.mark.parametrize("ruleset", ["gev", "wwii", "ground-war", "one-hour"])
def test_every_cells_link_opens_its_working(client, me, ruleset):
    url = keep(me, registry.game(ruleset).starter).get_absolute_url()
    links = re.findall(r'<a href="\.\./(odds/[^"]+)"', client.get(f"{url}match-up/?against=starter").text)
    assert len(links) > 20
    for link in links[::7]:
        assert 'class="chances"' in client.get(url + html.unescape(link)).text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("range=far", 'Range: must be a number such as 12, not "far".'),
        ("terrain=moon", 'unknown choice "moon"'),
        ("a0=a.gev&a0n=0", "How many: must be at least 1"),
        ("a0=a.gev&a0n=60&a1=a.gev&a1n=60", "at most 100 attacking pieces, and this has 120"),
        ("a0=nothing", "no longer on offer"),
        ("t=%00", "no longer on offer"),
        ("t=a.helicopter&t.a.helicopter.defence=-1", "Defence: cannot be negative"),
        ("&".join(f"a{number}=a.gev" for number in range(21)), "20 sorts of attacker at most"),
    ],
)
def test_a_bad_address_is_answered_in_place_with_the_form(client, query, message):
    response = client.get(f"/games/gev/odds/?{query}")
    assert response.status_code == 400
    assert message in text(response)
    assert 'class="chances"' not in response.text
    assert client.get(f"/games/gev/odds/?{query}", headers={"HX-Request": "true"}).status_code == 200


def test_choices_left_over_from_the_last_unit_are_dropped(client):
    response = client.get("/games/gev/odds/?a0=a.howitzer&a0f=missile:2&t=a.ogre-mk-1&target_part=rack&tn=3")
    assert "6 against 4 is 1:1" in text(response)


def test_a_lists_units_fire_with_their_options_and_a_squad_with_its_platoons_quality(client, me):
    squad = unit("squad", 1, unit("base", 2, unit("advanced-rifle", 3)))
    url = listed(me, "stargrunt", unit("platoon", 1, squad, quality="elite")).get_absolute_url()
    assert "Its elite d12 and 1d12" in text(client.get(f"{url}odds/?a0=m0-0"))
    assert "Its green d6 and 1d12" in text(client.get(f"{url}odds/?a0=m0-0&quality=green"))


def test_a_stargrunt_match_up_leads_to_its_working_against_that_armour(client, me):
    squad = unit("squad", 1, unit("base", 3, unit("advanced-rifle", 5)))
    url = listed(me, "stargrunt", unit("platoon", 1, squad)).get_absolute_url()
    page = client.get(f"{url}match-up/?against={url}")
    link, cell = re.search(r'<a href="\.\./odds/(\?[^"]+)">(\d+)</a>', page.text).groups()
    working = text(client.get(f"{url}odds/{html.unescape(link)}"))
    # 5377/16000 of a wound roll, of which a d10 against a d6 makes 39 in 60 casualties.
    assert cell == "22"
    assert "Average wound rolls 0.34 Average casualties 0.22" in working
    assert "Average casualties 69901/320000" in working


def test_an_empty_list_says_what_to_do_next(client, me):
    url = listed(me, "gev").get_absolute_url()
    assert "Nothing in this list can attack yet" in text(client.get(f"{url}odds/"))
    assert "has nothing to attack yet" in text(client.get(f"{url}match-up/?against={url}"))
    assert "Nothing in this force can destroy" in text(client.get(f"{url}match-up/?against=starter"))


@pytest.mark.parametrize("form", ["{}", "http://testserver{}", " testserver{} ", "https://club.example{}odds/?range=2"])
def test_a_share_link_is_read_however_it_was_pasted(client, me, form):
    link = share(listed(User.objects.create_user("rival"), "gev", unit("superheavy-tank")))
    url = listed(me, "gev", unit("light-gev")).get_absolute_url()
    response = client.get(f"{url}match-up/", {"against": form.format(link)})
    assert "can destroy, in these conditions: Superheavy Tank" in text(response)


def test_a_private_revoked_or_senseless_link_shows_nothing(client, me):
    theirs = listed(User.objects.create_user("rival"), "gev", unit("superheavy-tank"))
    revoked = share(theirs)
    store.set_shared(theirs.owner, theirs.key, False)
    url = listed(me, "gev", unit("light-gev")).get_absolute_url()
    for link in (theirs.get_absolute_url(), revoked, "http://[", "/games/gev/", "/admin/", "hello", "/s/\0/"):
        response = client.get(f"{url}match-up/", {"against": link})
        assert (response.status_code, "No list on this site has that link" in text(response)) == (400, True)
        assert "Superheavy" not in response.text
    assert client.get(f"{theirs.get_absolute_url()}odds/").status_code == 404


def test_a_list_of_another_game_is_refused_by_name(client, me):
    url, other = listed(me, "gev", unit("gev")).get_absolute_url(), listed(me, "wwii", unit("inf")).get_absolute_url()
    assert "is a list for GEV-WWII" in text(client.get(f"{url}match-up/", {"against": other}))


def test_names_stay_text(client, me):
    url = listed(me, "gev", {**unit("gev"), "name": '<b id="x">&'}).get_absolute_url()
    for page in ("odds/", f"match-up/?against={url}"):
        body = client.get(url + page).text
        assert "&lt;b id=&quot;x&quot;&gt;&amp;" in body
        assert '<b id="x">' not in body


def test_each_side_keeps_its_own_catalogue_and_a_shared_list_does_not_show_the_rest_of_its_owners(client, me):
    rival = User.objects.create_user("rival")
    tank = catalogues.built_in("gev").items["heavy-tank"]
    items = [replace(tank, stats={**tank.stats, "defence": 9}), replace(tank, key="secret", name="Secret Tank")]
    revision = catalogues.publish(Catalogue.objects.create(ruleset="gev", name="Mine", owner=rival), items)
    link = share(keep(rival, check("gev", unit("heavy-tank")).army, revision))
    url = listed(me, "gev", unit("heavy-tank")).get_absolute_url()
    assert "4 against 9 is under 1:2" in text(client.get(f"{url}odds/", {"against": link}))
    assert "Secret Tank" not in client.get(f"{link}odds/").text


@pytest.mark.parametrize("ruleset", GAMES)
def test_an_illegal_jumble_of_units_still_has_odds_and_a_match_up(client, me, ruleset):
    keys = list(catalogues.built_in(ruleset).units)[:40]
    jumble = [
        unit(key, 2, unit("mystery", 1, unit(inner)), unit(inner)) for key, inner in zip(keys, keys[::-1], strict=True)
    ]
    url = listed(me, ruleset, unit("mystery"), *jumble).get_absolute_url()
    assert 'aria-label="Heat map"' in client.get(f"{url}match-up/", {"against": url}).text
    # Stargrunt's jumble has too few dice for massed fire to cause a casualty. The other games pass over this key.
    assert 'class="heat-' in client.get(f"{url}match-up/", {"against": url, "compared": "roll"}).text
    assert 'id="result"' in client.get(f"{url}odds/", {"against": url}).text


def test_a_search_offers_a_lists_units_and_only_those_that_suit(client, me):
    url = listed(me, "gev", unit("gev") | {"name": "Howler"}).get_absolute_url()
    found = re.findall(r'name="found" value="t:([^"]+)"', client.get(f"{url}odds/", {"tq": "HOW"}).text)
    assert found[0] == "m0"
    assert {"a.howitzer", "a.mobile-howitzer"} <= set(found)
    assert "No unit matches “spare”" in text(client.get(f"{url}odds/", {"tq": "spare"}))


def test_a_found_unit_that_is_not_on_offer_is_refused(client):
    response = client.get("/games/gev/odds/", {"found": "t:a.spare-light-missiles"})
    assert (response.status_code, "no longer on offer" in response.text) == (400, True)
