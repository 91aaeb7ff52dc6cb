"""A player with a browser of their own, through Django's test client."""

import json
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.lists import drafts
from armybuilder.lists.models import SavedList
from units.models.keys import new_key


class Player:
    def __init__(self):
        self.client = Client()
        self.url = None

    def start(self, ruleset="gev", **fields):
        self.url = self.client.post("/lists/new/", {"ruleset": ruleset, **fields}).url
        return self

    def upload(self, raw):
        data = raw if isinstance(raw, bytes) else json.dumps(raw).encode()
        response = self.client.post("/lists/upload/", {"file": SimpleUploadedFile("list.json", data)})
        self.url = response.get("Location", self.url)
        return response

    def do(self, do, **fields):
        """One edit, as a form sends it with JavaScript off."""
        return self.client.post(self.url, {"do": do, **fields})

    def tap(self, *edits, **fields):
        """Edits as the builder's script sends them. Each is a `do`, or a whole form."""
        forms = [{"token": new_key(), **({"do": edit} if isinstance(edit, str) else edit)} for edit in edits]
        return self.client.post(
            self.url, {"edit": list(map(urlencode, forms)), **fields}, headers={"HX-Request": "true"}
        )

    @property
    def saved(self):
        return SavedList.objects.get(key=self.url.split("/")[2])

    @property
    def draft(self):
        return drafts.own(self.saved.owner, self.saved.key)

    def id(self, index=0):
        return self.draft.army.units[index].id

    def file(self):
        return json.loads(self.client.get(f"{self.url}list.json").content)

    def page(self, suffix=""):
        return self.client.get(self.url + suffix).text
