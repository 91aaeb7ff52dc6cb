"""What the server itself refuses, and how it stops."""

import http.client
import json
import socket
import time

import pytest

from tests.hosting.conftest import new_site, refused, running
from tests.hosting.player import Player
from tests.support import list_file, unit

__all__ = ["new_site", "running"]


def start_sending(site, path, length):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.putrequest("POST", path)
    connection.putheader("Content-Length", length)
    connection.endheaders()
    return connection


@pytest.mark.parametrize(("path", "start"), [("/lists/upload/", "Nothing was saved"), ("/api/v1/check", '{"error"')])
def test_a_body_that_is_too_large_is_told_our_limit(running, path, start):
    answer = start_sending(running, path, 33 * 2**20).getresponse()

    said = answer.read().decode()
    assert answer.status == 413
    assert said.startswith(start)
    assert "at most 32 MB" in said


def test_a_request_that_is_under_way_is_answered_after_the_server_is_told_to_stop(new_site):
    site = new_site().start()
    body = json.dumps(list_file("gev", unit("gev"))).encode()
    connection = start_sending(site, "/api/v1/check", len(body))
    assert Player(site).get("/healthz").status == 200

    site.process.terminate()
    # Longer than waitress would wait by itself.
    time.sleep(6)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", site.port))
    connection.send(body)

    assert json.load(connection.getresponse())["legal"] is True
    assert site.process.wait(30) == 0


def test_a_second_server_does_not_share_a_port(running, new_site):
    assert "Cannot listen" in refused(new_site().manage("serve", "--port", running.port))
