"""Fills the data folder's database: python -m benchmarks.fill LISTS CLUBS.

Guests own five lists each. Each club has ten published forces and five events.
"""

import sys
from datetime import timedelta

import django

from .lists import mixed


def fill(lists: int, clubs: int) -> None:
    # Models cannot be imported until Django is set up.
    from django.db import transaction
    from django.utils import timezone

    from armybuilder.accounts.models import User
    from armybuilder.clubs.models import Club, Event, PublishedForce
    from armybuilder.lists import documents
    from armybuilder.lists.freezing import freeze
    from armybuilder.lists.models import AppliedEdit, ListVersion, SavedList
    from armybuilder.startup import prepare
    from units import catalogues
    from units.rules import listfile
    from units.rules.evaluation import evaluate

    prepare()
    revision = catalogues.built_in_revision("gev")
    army, catalogue = listfile.loads(mixed(10), catalogues.built_in)
    document, soon = documents.write(army), timezone.now() + timedelta(days=7)
    with transaction.atomic():
        guests = User.objects.bulk_create(User(username=f"guest-{n}", is_guest=True) for n in range(lists // 5))
        saved = SavedList.objects.bulk_create(SavedList(owner=guest, ruleset="gev") for guest in guests * 5)
        ListVersion.objects.bulk_create(
            ListVersion(saved=each, number=1, document=document, revision=revision) for each in saved
        )
        AppliedEdit.objects.bulk_create(AppliedEdit(saved=each, token=each.key) for each in saved)
        frozen = freeze(evaluate(army, catalogue), revision)
        for club in Club.objects.bulk_create(Club(slug=f"club-{n}", name=f"Club {n}") for n in range(clubs)):
            for _ in range(10):
                frozen.pk = None
                frozen.save()
                PublishedForce.objects.create(club=club, frozen=frozen)
            Event.objects.bulk_create(
                Event(club=club, name=f"Day {n}", revision=revision, time_zone="UTC", starts_at=soon, deadline=soon)
                for n in range(5)
            )


if __name__ == "__main__":
    django.setup()
    fill(*map(int, sys.argv[1:]))
