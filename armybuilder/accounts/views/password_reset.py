"""A forgotten password: by e-mail where mail is set up, and through the server's operator where it is not."""

from typing import Any

from axes.utils import reset as forget_guesses
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy

from .. import forms, throttle
from ..reset_mail import MailIsDownError, MailResetLink

#: To one mailbox in ten minutes.
MAILS = 3
#: From one address in ten minutes.
REQUESTS = 60

_MAIL_IS_DOWN = "No link was sent: this site cannot send e-mail just now. Try again later, or tell whoever runs it."


class Ask(auth_views.PasswordResetView):
    form_class = MailResetLink
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("accounts:sign-in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_HOST:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        mails = throttle.Limit("reset mails", form.cleaned_data["email"].casefold(), MAILS)
        requests = throttle.Limit("reset requests", throttle.network(self.request), REQUESTS)
        if seconds := max(mails.wait(), requests.wait()):
            return throttle.too_many(self.request, "requests for a reset", seconds)
        requests.spend()
        try:
            response = super().form_valid(form)
        except MailIsDownError:
            form.add_error(None, _MAIL_IS_DOWN)
            return self.render_to_response(self.get_context_data(form=form), status=503)
        mails.spend()
        messages.success(self.request, "If an account has that address, a link is on its way to it.")
        return response


class Choose(auth_views.PasswordResetConfirmView):
    form_class = forms.SetPassword  # type: ignore[assignment]
    template_name = "accounts/reset_choose.html"
    success_url = reverse_lazy("accounts:sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        forget_guesses(username=form.user.username.lower())
        messages.success(self.request, f"Your password is changed. Sign in as {form.user}.")
        return super().form_valid(form)
