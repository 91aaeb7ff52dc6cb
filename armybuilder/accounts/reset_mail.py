"""Mailing a link to reset a password, without showing whether the address has an account."""

import logging
from contextlib import suppress
from typing import Any

from django.core import mail
from django.template.loader import render_to_string

from .forms import AskForReset

logger = logging.getLogger(__name__)

# smtplib's and ssl's errors are OSErrors. A host or a password that cannot be encoded gives a ValueError.
_MAIL_ERRORS = (OSError, ValueError)


class MailIsDownError(Exception):
    """The mail server could not be reached, or did not let the site sign in."""


class MailResetLink(AskForReset):
    """It signs in to the mail server for every address, so a failure to do so says nothing about the address.

    Only an address with an account gets any further, so whatever fails after that is only logged.
    """

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Raises `MailIsDownError`."""
        self._connection = mail.get_connection()
        try:
            self._sign_in()
            super().save(*args, **kwargs)
        finally:
            with suppress(*_MAIL_ERRORS):
                self._connection.close()

    def _sign_in(self) -> None:
        try:
            self._connection.open()
        except _MAIL_ERRORS as error:
            logger.error("Could not connect or sign in to the mail server: %s", error)
            raise MailIsDownError from error

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        from_email: str | None,
        to_email: str,
        html_email_template_name: str | None = None,
    ) -> None:
        """Django's own would open a second connection."""
        subject = render_to_string(subject_template_name, context).strip()
        body = render_to_string(email_template_name, context)
        try:
            mail.send_mail(subject, body, from_email, [to_email], connection=self._connection)
        except _MAIL_ERRORS as error:
            logger.error("The mail server did not take the reset link of user %s: %s", context["user"].pk, error)
