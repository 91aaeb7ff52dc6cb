"""The Account page, and what is done from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from armybuilder.web.downloads import download
from armybuilder.web.turns import heavy
from units.rules.refusal import Refusal

from .. import data, forms, guests
from ..models import User

Page = Callable[[HttpRequest, User], HttpResponse]


def _page(*, for_guests: bool) -> Callable[[Page], Callable[[HttpRequest], HttpResponse]]:
    def decorate(page: Page) -> Callable[[HttpRequest], HttpResponse]:
        @never_cache
        @sensitive_post_parameters()
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(page)
        def view(request: HttpRequest) -> HttpResponse:
            user = guests.visitor(request)
            if user is None or (user.is_guest and not for_guests):
                return redirect_to_login(request.path)
            return page(request, user)

        return view

    return decorate


@_page(for_guests=True)
def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/account.html")


@_page(for_guests=False)
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangePassword(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/change.html", {"form": form, "action": "Change password"})
    auth.update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return redirect("accounts:account")


@_page(for_guests=False)
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangeEmail(user, request.POST or None, initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/change.html", {"form": form, "action": "Change e-mail"})
    User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
    messages.success(request, "Your e-mail address is changed.")
    return redirect("accounts:account")


@heavy("GET")
@_page(for_guests=True)
def download_data(request: HttpRequest, user: User) -> HttpResponse:
    return download(data.archive(user), "army-builder-data", "zip", "application/zip")


@_page(for_guests=True)
def delete(request: HttpRequest, user: User) -> HttpResponse:
    posted = request.method == "POST"
    form = None
    if not user.is_guest:
        form = forms.Confirm(user, request.POST if posted else None)
    if not posted or (form and not form.is_valid()):
        return render(request, "accounts/delete.html", {"form": form})
    try:
        data.delete(user)
    except Refusal as refusal:
        return render(request, "accounts/delete.html", {"form": form, "refusal": refusal}, status=409)
    auth.logout(request)
    messages.success(request, "Your data is deleted.")
    return redirect("lists:home")
