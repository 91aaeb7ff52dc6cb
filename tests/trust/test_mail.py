"""Password mail, against a real SMTP server on loopback that insists on STARTTLS and credentials."""

import re
import socket
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client

from armybuilder.accounts.models import User
from tests.clubs.world import text

LOOPBACK = "127.0.0.1"
USER, PASSWORD = "club", "mail password"
KNOWN, UNKNOWN = "ada@example.org", "nobody@example.org"
ON_ITS_WAY = "a link is on its way"
NOT_SENT = "No link was sent"

# aiosmtpd sets an attribute that it has itself deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


class Mailbox:
    """What the server has seen. aiosmtpd finds its hooks by these names."""

    def __init__(self):
        self.sign_ins = 0
        self.mails = []
        self.refuses_mail = False

    def check_credentials(self, server, session, envelope, mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
        self.sign_ins += is_right
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, server, session, envelope):
        if self.refuses_mail:
            return "550 No such mailbox"
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def closed_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def free_port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


@pytest.fixture
def mailbox(db, settings, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(LOOPBACK).configure_cert(tls)

    seen = Mailbox()
    server = Controller(
        seen,
        hostname=LOOPBACK,
        port=free_port(),
        ready_timeout=60,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=seen.check_credentials,
    )
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = LOOPBACK, server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, PASSWORD
    settings.EMAIL_USE_TLS = True
    settings.DEFAULT_FROM_EMAIL = "site@example.org"
    User.objects.create_user("Ada", KNOWN, "the old password")
    yield seen
    server.stop()


def ask(address):
    """The status and the words of the page that a stranger ends on."""
    answer = Client().post("/account/reset/", {"email": address}, follow=True)
    return answer.status_code, text(answer)


def the_answer_to_anyone():
    known, unknown = ask(KNOWN), ask(UNKNOWN)
    assert known == unknown
    return known


def expect_failure():
    status, words = the_answer_to_anyone()
    assert ON_ITS_WAY not in words
    assert NOT_SENT in words
    assert status == 503


def test_a_link_sent_with_starttls_and_credentials_resets_the_password(mailbox, client):
    assert ON_ITS_WAY in ask(KNOWN)[1]
    (mail,) = mailbox.mails
    assert (mail["From"], mail["To"]) == ("site@example.org", KNOWN)
    link = re.search(r"http://\S+", mail.get_content())[0]
    client.post(client.get(link).url, {"new_password": "a brand new password"})
    assert User.objects.get(username="Ada").check_password("a brand new password")


def test_the_server_is_signed_in_to_once_whether_or_not_the_account_exists(mailbox):
    assert ON_ITS_WAY in the_answer_to_anyone()[1]
    assert (mailbox.sign_ins, len(mailbox.mails)) == (2, 1)


def test_a_refused_connection_is_reported(mailbox, settings, closed_port):
    settings.EMAIL_PORT = closed_port
    expect_failure()


@pytest.mark.parametrize("password", ["wrong", "fälsch"])
def test_wrong_credentials_are_reported(mailbox, settings, password, caplog):
    settings.EMAIL_HOST_PASSWORD = password
    expect_failure()
    assert mailbox.mails == []
    assert "Could not connect or sign in to the mail server" in caplog.text
    assert password not in caplog.text


def test_a_certificate_that_is_not_trusted_is_reported(mailbox, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    expect_failure()
    assert mailbox.sign_ins == 0


def test_a_refused_mail_is_only_logged_since_it_would_show_that_the_account_exists(mailbox, caplog):
    mailbox.refuses_mail = True
    assert ON_ITS_WAY in the_answer_to_anyone()[1]
    assert "No such mailbox" in caplog.text


def test_requests_that_sent_nothing_do_not_use_up_a_mailboxs_three_links(mailbox, settings):
    settings.EMAIL_HOST_PASSWORD = "wrong"
    for _ in range(3):
        ask(KNOWN)
    settings.EMAIL_HOST_PASSWORD = PASSWORD
    assert ON_ITS_WAY in ask(KNOWN)[1]
    assert len(mailbox.mails) == 1
