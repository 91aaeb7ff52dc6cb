"""The forms on an organiser's page for one entry. One is sent at a time, and the others show the entry as it is."""

from django.http import QueryDict

from armybuilder.clubs.models import Entrant
from armybuilder.web.merging import Merged, Value, merge, values_of

from .entries import ExtensionForm, ReturnForm, WaiverForm
from .events import wall_clock


class RulingForms:
    def __init__(self, entrant: Entrant, sent: QueryDict, *, may_read: bool) -> None:
        """Without `may_read`, the waiver's reason is not shown, since it may tell what is in the list."""
        self.sent = sent
        reason = entrant.waiver if may_read else ""
        until = wall_clock(entrant.extended_until, entrant.event.zone)

        reason_in_words = "another reason" if entrant.waiver and not may_read else reason
        self.waiver = self._merged(
            {"reason": Value("The waiver", (entrant.waiver,), reason_in_words)}, "waive", "unwaive"
        )
        self.extension = self._merged(values_of(ExtensionForm(initial={"until": until})), "extend")
        self.amendment = self._merged(_name_and_side(entrant), "amend")

        self.return_form = ReturnForm(initial=sent.dict())
        self.waiver_form = WaiverForm(initial={"reason": self.waiver.data.get("reason", reason)})
        self.extension_form = ExtensionForm(initial={"until": self.extension.data.get("until", until)})
        self.name = self.amendment.data.get("name", entrant.name)
        self.side = self.amendment.data.get("side", str(entrant.side_id))

    @property
    def clashed(self) -> bool:
        return bool(self.waiver.clashes or self.extension.clashes or self.amendment.clashes)

    def _merged(self, current: dict[str, Value], *actions: str) -> Merged:
        was_sent = self.sent.get("do") in actions
        return merge(self.sent if was_sent else QueryDict(), current)


def _name_and_side(entrant: Entrant) -> dict[str, Value]:
    return {
        "name": Value("The player's name", (entrant.name,), entrant.name),
        "side": Value("The side", (str(entrant.side_id),), entrant.side.name),
    }
