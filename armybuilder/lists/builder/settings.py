"""A list's settings, divided between the row under its name and the Settings tab."""

from dataclasses import replace

from armybuilder.web.controls import Control, control
from units.rules import picking
from units.rules.fields import Choices, Field
from units.rules.game import Preset

from ..drafts import Draft
from . import scenario
from .operations import SETTING


class ShownSettings:
    def __init__(self, draft: Draft) -> None:
        catalogue = draft.catalogue
        self._game = catalogue.game
        self._in_force = draft.force.settings

        #: The game's `headline` settings, such as the side.
        self.headline: list[Control] = []
        #: The limit on the main total.
        self.size: Control | None = None
        self.others: list[Control] = []
        size = next(iter(picking.limiting_settings(catalogue).values()), None)
        for setting in catalogue.settings.values():
            if setting is size:
                self.size = self._control(self._with_stated_blank(setting))
            elif setting.key in self._game.headline:
                self.headline.append(self._control(setting))
            else:
                self.others.append(self._control(setting))

        self.assignment = draft.assignment
        self.choices = scenario.choices(draft)
        #: The presets that can be had with any choice.
        self.extras = [preset for preset in self._game.presets if preset not in scenario.main_presets(self._game)]

    @property
    def in_force(self) -> list[Preset]:
        return [each for each in self._game.presets if each.settings.items() <= dict(self._in_force).items()]

    @property
    def chosen(self) -> scenario.Choice | None:
        """The list's side of a scenario, or else the preset whose settings it has."""
        if self.assignment:
            side_key = self.assignment.key_in(self._game)
            return next((choice for choice in self.choices if choice.side_key == side_key), None)
        return next((choice for choice in self._matching if not choice.side_key), None)

    @property
    def _matching(self) -> list[scenario.Choice]:
        return [choice for choice in self.choices if choice.settings.items() <= dict(self._in_force).items()]

    @property
    def custom_name(self) -> str:
        """With nothing chosen: whose limits it has, or else the settings out of view that are not as usual."""
        if self._matching:
            return f"As {self._matching[0].label}"
        words = []
        for each in self.others:
            if each.value == each.field.default:
                continue
            shown = each.field.show(each.value)
            words.append(shown if isinstance(each.field, Choices) else f"{each.field.label}: {shown}")
        return " · ".join(words) or "Custom"

    def _control(self, setting: Field) -> Control:
        return control(setting, self._in_force, SETTING)

    def _with_stated_blank(self, setting: Field) -> Field:
        """A budget that follows from the side shows its number while it is left empty."""
        stated = self._game.stated(self._in_force)[setting.key]
        if self._in_force[setting.key] is None and stated is not None:
            return replace(setting, blank=setting.show(stated))
        return setting
