"""Who is asking, and making a guest of them at their first save."""

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest

from units.models.keys import new_key

from . import hooks
from .models import PrivateLink, User

BACKEND = "django.contrib.auth.backends.ModelBackend"


def visitor(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def owner(request: HttpRequest) -> User:
    """The user to save for, made now if there is none. Never call this on a GET."""
    if user := visitor(request):
        return user
    with transaction.atomic():
        guest = User.objects.create_user(f"guest-{new_key()}", is_guest=True)
        PrivateLink.objects.create(user=guest)
    enter(request, guest)
    return guest


def enter(request: HttpRequest, user: User) -> None:
    """Start a guest's session. The CSRF secret is kept, so that pages open in other tabs still work."""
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
    auth.login(request, account, backend=BACKEND)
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
    if not into.is_guest:
        # A link must never open an account without its password.
        held.private_links.all().delete()
    for relation in hooks.pointing_at_users():
        if relation.one_to_many:
            column = relation.field.name
            relation.related_model._base_manager.filter(**{column: held}).update(**{column: into})
    held.delete()
