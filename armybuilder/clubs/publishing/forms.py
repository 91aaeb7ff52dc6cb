"""Publishing a force, and withdrawing it."""

from django import forms

from ..forms.fields import Form, Line, Paragraphs


class PublishForm(Form):
    player = Line(label="Player", max_length=100, required=False, help_text="The name that it is published under.")
    mine = forms.BooleanField(
        label="That name is mine", required=False, help_text="If you delete your account, the name comes off the list."
    )
    note = Paragraphs(max_length=2_000, help_text="What it was for, or what a correction mends.")
    waiver = Paragraphs(
        max_length=2_000,
        required=True,
        help_text="The list is not legal. Say why it is published all the same: this shows on its page.",
        error_messages={"required": "Only a legal list is published, unless you record a waiver."},
    )


class WithdrawalForm(Form):
    because = Paragraphs(label="Reason", max_length=2_000, help_text="Shown at its address in place of the list.")
