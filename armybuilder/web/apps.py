from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class WebConfig(AppConfig):
    name = "armybuilder.web"

    def ready(self) -> None:
        autodiscover_modules("registered")
