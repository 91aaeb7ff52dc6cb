"""What can be published: one of the organiser's own lists, or a revealed receipt."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from armybuilder.lists import freezing
from armybuilder.lists.drafts import Draft
from units.rules import itemfile

from ..models import Club, PublishedForce, Receipt
from .forms import PublishForm


@dataclass(frozen=True)
class OwnList:
    draft: Draft

    @property
    def digest(self) -> str:
        return itemfile.digest([freezing.file_of(self.draft.report)])

    def form(self, request: HttpRequest, initial: dict[str, Any]) -> PublishForm:
        form = PublishForm(request.POST or None, initial={"player": str(request.user), "mine": True, **initial})
        if self.draft.report.legal:
            del form.fields["waiver"]
        return form

    def passes_over(self, club: Club) -> bool:
        """Whether the club has catalogues for the list's game, and the list is on none of them as it stands."""
        own = club.catalogues.filter(catalogue__ruleset=self.draft.army.ruleset).exclude(catalogue__current=None)
        revision = self.draft.revision
        return own.exists() and not own.filter(catalogue__current=revision.origin_id or revision.pk).exists()

    def unsaved(self) -> PublishedForce:
        return PublishedForce(frozen=freezing.freeze(self.draft.report, self.draft.revision), saved=self.draft.saved)


@dataclass(frozen=True)
class RevealedList:
    receipt: Receipt

    @property
    def digest(self) -> str:
        return self.receipt.key

    def form(self, request: HttpRequest, initial: dict[str, Any]) -> PublishForm:
        receipt = self.receipt
        entrant = self.receipt.entrant
        initial = {"player": entrant.name, "note": f"{receipt.side}, at {entrant.event}.", "waiver": receipt.waiver}
        form = PublishForm(request.POST or None, initial=initial)
        del form.fields["mine"]
        if receipt.frozen.legal:
            del form.fields["waiver"]
        return form

    def unsaved(self) -> PublishedForce:
        owners = self.receipt.entrant.owners()
        return PublishedForce(frozen=self.receipt.frozen, person=owners[0] if owners else None)
