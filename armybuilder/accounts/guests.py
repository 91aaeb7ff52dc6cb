"""Who is asking, and making a guest of them at their first save."""

from datetime import timedelta
from hashlib import sha256

from django.contrib import auth
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from units.models.keys import new_key

from . import hooks
from .models import PrivateLink, User

BACKEND = "django.contrib.auth.backends.ModelBackend"
#: How long a browser has to send its first form again.
_FIRST_VISIT = timedelta(days=1)


def visitor(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def owner(request: HttpRequest) -> User:
    """The user to save for, made now if there is none. Never call this on a GET."""
    if user := visitor(request):
        return user
    guest = _new_guest(browser_of(request))
    enter(request, guest)
    return guest


def browser_of(request: HttpRequest) -> str | None:
    """Names a browser that has no session yet, by the CSRF secret that it got with the form.

    If the answer to its first form is lost, so is the session cookie in it. This is how its next form finds the
    user that the first one made. `middleware` forgets it as soon as the cookie is seen to have arrived.
    """
    secret = request.META.get("CSRF_COOKIE")
    return sha256(secret.encode()).hexdigest() if secret else None


def made_by(browser: str | None) -> User | None:
    """The user whom this browser made a short while ago, and whose session it has not yet shown."""
    if browser is None:
        return None
    since = timezone.now() - _FIRST_VISIT
    return User.objects.filter(Q(date_joined__gt=since) | Q(last_login__gt=since), first_browser=browser).first()


def _new_guest(browser: str | None) -> User:
    try:
        with transaction.atomic():
            guest = User.objects.create_user(f"guest-{new_key()}", is_guest=True, first_browser=browser)
            PrivateLink.objects.create(user=guest)
            return guest
    except IntegrityError:
        if browser is None:
            raise
    # The browser has made a user before: in another tab at this same moment, or too long ago to count.
    earlier = made_by(browser)
    if earlier and earlier.is_guest:
        return earlier
    User.objects.filter(first_browser=browser).update(first_browser=None)
    return _new_guest(browser)


def enter(request: HttpRequest, user: User) -> None:
    """Start a session. The CSRF secret is kept, so that pages open in other tabs still work."""
    secret = request.META.get("CSRF_COOKIE")
    auth.login(request, user, backend=BACKEND)
    if secret:
        request.META["CSRF_COOKIE"] = secret


@transaction.atomic
def sign_in(request: HttpRequest, account: User) -> bool:
    """Start an account's session, and say whether a guest's things came along."""
    here = visitor(request)
    merged = here is not None and here.is_guest and here.pk != account.pk
    if here and merged:
        merge(here, account)
    enter(request, account)
    return merged


def locked(user: User) -> User | None:
    """The user's row, held until the transaction ends, so that nothing new comes to point at it unseen."""
    return User.objects.select_for_update().filter(pk=user.pk).first()


@transaction.atomic
def merge(guest: User, into: User) -> None:
    """Give `into` everything that a guest has, and delete the guest."""
    held = locked(guest)
    if held is None or not held.is_guest:
        # Another tab has just merged them, or signed them up.
        return
    for _, before in hooks.named("before_merging_users"):
        before(held, into)
    for settle in hooks.BEFORE_MERGING:
        settle(held, into)
    if not into.is_guest:
        # A link must never open an account without its password.
        held.private_links.all().delete()
    for relation in hooks.pointing_at_users():
        if relation.one_to_many:
            column = relation.field.name
            relation.related_model._base_manager.filter(**{column: held}).update(**{column: into})
    held.delete()
