"""What becomes of a person's entries and forces when their account is made, merged or deleted."""

import io
import json
import zipfile

import pytest
from django.test import Client

from armybuilder.accounts import data, guests
from armybuilder.clubs.models import Entrant
from armybuilder.lists.models import FrozenList
from units.rules.refusal import Refusal

from . import world
from .world import Player, done, member, tanks, text


def test_the_last_organiser_cannot_delete_their_account(olga, club):
    with pytest.raises(Refusal, match="Leeds Gamers would have no organiser"):
        data.delete(olga.user)
    assert club.is_run_by(olga.user)


def test_deleting_an_organiser_removes_their_name_and_nothing_else_that_is_published(olga, club):
    own = world.publish(olga, club, world.save_list(olga, tanks(2)))
    other = world.publish(olga, club, world.save_list(olga, tanks(3)), player="Zoe", mine="")
    club.organisers.create(user=member("pat").user)
    before = [text(Client().get(force.get_absolute_url())) for force in (own, other)]
    data.delete(olga.user)
    after = [Client().get(force.get_absolute_url()) for force in (own, other)]
    assert [text(page) for page in after] == [before[0].replace(" · by Olga", ""), before[1]]
    assert b"Olga" not in after[0].content + Client().get(f"{club.get_absolute_url()}feed.atom").content


def test_deleting_a_player_keeps_their_revealed_list_without_their_name(olga, club, event):
    client = member("annabel")
    ann = Player(event, "Annabel", client=client)
    ann.submit(tanks(1))
    receipt, link = ann.submit(tanks(2)), ann.entrant.private_url
    done(world.on_board(olga, event, "reveal"))
    done(world.publishing(olga, club, f"receipt={receipt.key}", player="Annabel"))
    data.delete(client.user)
    for url in (event.get_absolute_url(), receipt.get_absolute_url(), club.forces.get().get_absolute_url()):
        page = text(Client().get(url))
        assert ("Iron fist" in page, "Annabel" in page) == (True, False)
    assert (Client().get(link).status_code, FrozenList.objects.count()) == (404, 1)


def test_deleting_a_player_before_the_reveal_frees_the_place_and_drops_the_sealed_list(event):
    client = member("annabel")
    Player(event, "Annabel", client=client).submit(tanks(1))
    data.delete(client.user)
    assert (Entrant.objects.count(), FrozenList.objects.count()) == (0, 0)


def test_someone_who_only_followed_the_link_takes_nothing_with_them(ann):
    friend = member("friend")
    done(friend.post(ann.entrant.private_url))
    data.delete(friend.user)
    assert ann.entrant.name == "Ann"


def test_an_entry_comes_along_when_a_guest_signs_in_even_if_both_hold_it(ann):
    ann.submit(tanks(1))
    holder, account = ann.entrant.holders.get(), member("annabel")
    done(account.post(ann.entrant.private_url))
    guests.merge(holder.user, account.user)
    assert list(ann.entrant.holders.values_list("user", "saved")) == [(account.user.pk, holder.saved_id)]


def test_all_my_data_has_my_entries_and_forces_and_nobody_elses(olga, club, event, ann):
    ann.submit(tanks(1, "Sealed"))
    Player(event, "Olga", client=olga).submit(tanks(2, "My entry"))
    world.publish(olga, club, world.save_list(olga, tanks(3, "My force")))
    with zipfile.ZipFile(io.BytesIO(data.archive(olga.user))) as files:
        found = {name: json.loads(files.read(name)) for name in files.namelist()}
    assert found["clubs/event-entries.json"][0]["receipts"][0]["list"]["name"] == "My entry"
    assert found["clubs/published-forces.json"][0]["list"]["name"] == "My force"
    assert found["clubs/organisers.json"][0]["club"] == "Leeds Gamers"
    assert "Sealed" not in json.dumps(found)
