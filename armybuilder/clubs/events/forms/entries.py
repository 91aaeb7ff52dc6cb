"""Forms for entering an event, and for ruling on an entry."""

from django import forms

from armybuilder.clubs.forms.fields import Form, Line, LocalTime, Paragraphs


class SideChoice(Form):
    side = forms.IntegerField(label="Side", required=False)


class SignUpForm(SideChoice):
    name = Line(label="Name", max_length=60)


class ReturnForm(Form):
    comment = Paragraphs(
        label="Comment", max_length=2_000, required=True, help_text="Say what to change. Other players do not see it."
    )


class WaiverForm(Form):
    reason = Paragraphs(
        label="Reason for the waiver",
        max_length=2_000,
        required=True,
        help_text="The player may then submit a list that is not legal. The reason shows wherever that list does.",
    )


class ExtensionForm(Form):
    until = LocalTime(
        label="New deadline", required=False, help_text="By the event's clocks. Leave it empty for the usual deadline."
    )
