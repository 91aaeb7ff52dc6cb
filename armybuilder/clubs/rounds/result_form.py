"""The form for a result: two scores, who won, and a comment."""

from typing import Any

from django import forms

from units.rules import numbers
from units.rules.numbers import Exact

from ..forms.fields import Form, Line, Paragraphs
from ..models import Claim, Pairing
from .claims import Version
from .results import by_the_scores

#: The longest that `numbers.parse` reads.
LONGEST_SCORE = 40
LONGEST_COMMENT = 500
_MINUS_SIGNS = ("-", "\N{MINUS SIGN}", "\N{EN DASH}")


class Score(Line):
    """It has no `maxlength`, since a browser would cut a longer one short without a word."""

    def __init__(self) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "class": "number"}
        super().__init__(required=False, widget=forms.TextInput(attributes))

    def clean(self, value: Any) -> Exact | None:
        text = super().clean(value)
        if not text:
            return None
        if len(text) > LONGEST_SCORE:
            raise forms.ValidationError(f"A score has at most {LONGEST_SCORE} characters, and this has {len(text)}.")
        if text.startswith(_MINUS_SIGNS) and numbers.parse(text[1:]):
            raise forms.ValidationError("A score cannot be negative.")
        score = numbers.parse(text)
        if score is None:
            raise forms.ValidationError(f"“{text}” is not a number. Write it like 12, 1200, 12.5 or 12 1/3.")
        return score


class ResultForm(Form):
    first_score = Score()
    second_score = Score()
    outcome = forms.ChoiceField(label="Who won", required=False, widget=forms.RadioSelect)
    comment = Paragraphs(
        label="Comment", max_length=LONGEST_COMMENT, help_text="Only the two players and the organisers see it."
    )

    def __init__(
        self, data: Any, pairing: Pairing, by: str, start: Version | None, *, may_dispute: bool, won_on_score: bool
    ) -> None:
        """It opens on the version `start`. With `may_dispute`, a comment alone is enough."""
        super().__init__(data, initial=_initial(start, won_on_score))
        self.may_dispute = may_dispute
        self.won_on_score = won_on_score
        self.fields["first_score"].label = f"{pairing.first}'s score"
        self.fields["second_score"].label = f"{pairing.second}'s score"
        choices = [("", "Higher score")] if won_on_score else []
        choices += [
            (Claim.Outcome.FIRST_WON, str(pairing.first)),
            (Claim.Outcome.SECOND_WON, str(pairing.second)),
            (Claim.Outcome.DRAW, "A draw"),
        ]
        if by == Claim.By.ORGANISER:
            choices.append((Claim.Outcome.NOT_PLAYED, "Not played"))
        outcome = self.fields["outcome"]
        assert isinstance(outcome, forms.ChoiceField)
        outcome.choices = choices

    @property
    def score_fields(self) -> list[forms.BoundField]:
        return [self["first_score"], self["second_score"]]

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors or values["outcome"] == Claim.Outcome.NOT_PLAYED:
            return
        empty = [name for name in ("first_score", "second_score") if values[name] is None]
        if len(empty) == 1:
            self.add_error(empty[0], "Give this score too, or leave both empty.")
        elif not values["outcome"]:
            self._check_without_a_winner(has_scores=not empty, has_comment=bool(values["comment"]))

    def _check_without_a_winner(self, *, has_scores: bool, has_comment: bool) -> None:
        scores_name_one = has_scores and self.won_on_score
        is_a_dispute = self.may_dispute and has_comment and not has_scores
        if scores_name_one or is_a_dispute:
            return
        if not self.won_on_score:
            self.add_error("outcome", "Choose one. The score does not decide this scenario.")
        elif self.may_dispute:
            self.add_error("outcome", "Give both scores, choose who won, or say what is wrong in a comment.")
        else:
            self.add_error("outcome", "Give both scores, or choose who won.")

    def version(self) -> Version:
        values = self.values()
        outcome, comment = values["outcome"], values["comment"]
        if outcome == Claim.Outcome.NOT_PLAYED or values["first_score"] is None:
            return Version(outcome or Claim.Outcome.DISPUTED, None, comment)
        scores = values["first_score"], values["second_score"]
        return Version(outcome or by_the_scores(scores), scores, comment)


def _initial(start: Version | None, won_on_score: bool) -> dict[str, str]:
    """Where the higher score won, that stays the choice, so that correcting a score can change the winner."""
    if start is None:
        return {}
    initial = {"comment": start.comment}
    if start.scores:
        initial["first_score"], initial["second_score"] = map(numbers.shown, start.scores)
    follows_the_scores = won_on_score and start.scores is not None and start.outcome == by_the_scores(start.scores)
    if not follows_the_scores and start.outcome != Claim.Outcome.DISPUTED:
        initial["outcome"] = start.outcome
    return initial
