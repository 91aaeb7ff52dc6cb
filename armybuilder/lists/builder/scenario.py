"""A list's settings, divided between the row under its name and the Settings tab."""

from dataclasses import replace

from armybuilder.web.controls import Control, control
from units.rules import picking
from units.rules.fields import Choices, Field
from units.rules.game import Preset

from ..drafts import Draft
from .operations import SETTING


class Scenario:
    def __init__(self, draft: Draft) -> None:
        catalogue = draft.catalogue
        self._game = catalogue.game
        self._in_force = draft.force.settings

        #: The game's `headline` settings, such as the side.
        self.sides: list[Control] = []
        #: The limit on the main total.
        self.size: Control | None = None
        self.others: list[Control] = []
        size = next(iter(picking.limiting_settings(catalogue).values()), None)
        for setting in catalogue.settings.values():
            if setting is size:
                self.size = self._control(self._with_stated_blank(setting))
            elif setting.key in self._game.headline:
                self.sides.append(self._control(setting))
            else:
                self.others.append(self._control(setting))

        #: Presets that replace one another, and those that can be had with any of them.
        self.presets: list[Preset] = []
        self.extras: list[Preset] = []
        for preset in self._game.presets:
            if preset.settings.keys() & self._game.presets[0].settings.keys():
                self.presets.append(preset)
            else:
                self.extras.append(preset)

    @property
    def in_force(self) -> list[Preset]:
        return [each for each in self._game.presets if each.settings.items() <= dict(self._in_force).items()]

    @property
    def chosen(self) -> Preset | None:
        return next((preset for preset in self.in_force if preset in self.presets), None)

    @property
    def custom_name(self) -> str:
        """For settings that match no preset: those not in view that differ from their defaults."""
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
