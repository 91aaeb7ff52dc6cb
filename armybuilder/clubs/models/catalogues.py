"""A club's catalogue: the draft here, and the published revisions in `units`."""

from django.db import models
from django.urls import reverse

from units.models import CatalogueSeries
from units.rules import registry
from units.rules.game import Game

from .clubs import Club


class ClubCatalogue(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="catalogues")
    catalogue = models.OneToOneField(CatalogueSeries, models.CASCADE, related_name="+")
    #: The draft: items laid over the built-in catalogue, as `itemfile` writes them. Only `drafting` writes it.
    items = models.JSONField(default=list)
    #: By key, the cap that a banned item had, which allowing it gives back.
    caps_before_bans = models.JSONField(default=dict)
    house_rules = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.catalogue.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:catalogue", args=[self.catalogue.key])

    @property
    def draft_url(self) -> str:
        return reverse("clubs:draft", args=[self.catalogue.key])

    @property
    def game(self) -> Game:
        return registry.game(self.catalogue.ruleset)
