"""Signing up, in and out."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from .. import forms, guests, throttle
from ..models import User, caseless

#: For one address in ten minutes: a whole club at once, and half as many again.
SIGN_UPS = 60


class SignIn(auth_views.LoginView):
    form_class = forms.SignIn
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"sign_ups": settings.SIGN_UPS}

    def form_valid(self, form: Any) -> HttpResponse:
        if guests.sign_in(self.request, form.get_user()):
            messages.success(self.request, "What you made as a guest is now in your account.")
        return redirect(self.get_success_url())


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignUp(auth_views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = forms.SignUp
    template_name = "accounts/sign_up.html"
    next_page = "lists:mine"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        here = guests.visitor(request)
        if here and not here.is_guest:
            return redirect(self.get_success_url())
        if not settings.SIGN_UPS:
            return render(request, "accounts/closed.html", {"next": self.get_redirect_url()}, status=403)
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"next": self.get_redirect_url()}

    def form_invalid(self, form: forms.SignUp) -> HttpResponse:
        """A sign-up whose answer was lost finds its own name taken when it is sent again."""
        account = guests.made_by(guests.browser_of(self.request))
        if account and self._is_repeat_of(account):
            guests.sign_in(self.request, account)
            return self._signed_up(account)
        return super().form_invalid(form)

    def form_valid(self, form: forms.SignUp) -> HttpResponse:
        limit = throttle.Limit("sign-ups", throttle.network(self.request), SIGN_UPS)
        if settings.WRITE_LIMIT and (seconds := limit.wait()):
            return throttle.too_many(self.request, "sign-ups", seconds)
        # Hashing is slow on purpose, so it is done before any lock is taken.
        password = make_password(form.cleaned_data["password"])
        try:
            with transaction.atomic():
                account = self._row()
                account.username = form.cleaned_data["username"]
                account.email = form.cleaned_data["email"]
                account.password = password
                account.is_guest = False
                account.first_browser = self._browser()
                account.save()
                account.private_links.all().delete()
                guests.sign_in(self.request, account)
                limit.spend()
        except IntegrityError:
            form.add_error("username", form.TAKEN)
            return self.form_invalid(form)
        return self._signed_up(account)

    def _signed_up(self, account: User) -> HttpResponse:
        messages.success(self.request, f"You are signed up as {account}.")
        return redirect(self.get_success_url())

    def _is_repeat_of(self, account: User) -> bool:
        sent = self.request.POST
        same_name = caseless(sent.get("username", "").strip()) == account.caseless_name
        return same_name and account.is_active and account.check_password(sent.get("password", ""))

    def _browser(self) -> str | None:
        """It names one user at a time."""
        browser = guests.browser_of(self.request)
        if browser:
            User.objects.filter(first_browser=browser).update(first_browser=None)
        return browser

    def _row(self) -> User:
        """A guest keeps their row, and so all that they have made."""
        here = guests.visitor(self.request)
        if here is None:
            return User()
        held = guests.locked(here)
        if held and held.is_guest:
            return held
        return User()


def sign_out(request: HttpRequest) -> HttpResponseBase:
    """A guest has no password to come back with, so is not signed out."""
    here = guests.visitor(request)
    if request.method != "POST" or (here and here.is_guest):
        return redirect("accounts:account")
    # Signing in keeps the CSRF secret, so this is where the next person at this browser gets one of their own.
    rotate_token(request)
    return auth_views.LogoutView.as_view(next_page="lists:home")(request)


def guessed_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name under which django-axes counts wrong passwords."""
    name = credentials.get("username") if credentials else None
    if not name:
        name = request.POST.get("username", "")
    return str(name)[:150].lower()


def locked_out(request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
