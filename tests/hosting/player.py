"""A player who talks HTTP to a real site, as static/js/builder.js and plain forms do."""

import http.client
import json
import secrets
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode

#: What a request raises when the server dies under it.
DIED = (OSError, http.client.HTTPException)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str


class Player:
    def __init__(self, site, **headers):
        self.site, self.headers = site, headers
        self.cookies = {"csrftoken": secrets.token_hex(16)}

    def at(self, site):
        self.site = site
        return self

    def send(self, method, path, body=None, **headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"], **self.headers, **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=120)
        try:
            connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read().decode(errors="replace"))
        finally:
            connection.close()
        for header in answer.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(header).items()}
        return answer

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, form=(), **headers):
        return self.send("POST", path, urlencode(form), Content_Type="application/x-www-form-urlencoded", **headers)

    def new_list(self):
        answer = self.post("/lists/new/", {"ruleset": "gev"})
        assert answer.status == 302, answer.text
        return answer.headers["Location"]

    def add(self, url, *units, token=None):
        """One request, with an edit for each unit."""
        token = token or secrets.token_hex(8)
        edits = [("edit", urlencode({"do": f"add::{unit}", "token": f"{token}-{n}"})) for n, unit in enumerate(units)]
        return self.post(url, edits, HX_Request="true")

    def count(self, url, unit):
        answer = self.get(f"{url}list.json")
        assert answer.status == 200
        return sum(entry.get("count", 1) for entry in json.loads(answer.text)["units"] if entry["unit"] == unit)
