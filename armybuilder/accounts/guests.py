"""Who is asking, and making a guest of them at their first save."""

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest

from units.models.keys import new_key

from .models import PrivateLink, User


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
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    if secret:
        request.META["CSRF_COOKIE"] = secret


@transaction.atomic
def merge(guest: User, into: User) -> None:
    """Give `into` everything that a guest has, and delete the guest."""
    if not into.is_guest:
        # A link must never open an account without its password.
        guest.private_links.all().delete()
    for relation in User._meta.related_objects:
        if relation.one_to_many:
            column = relation.field.name
            relation.related_model._base_manager.filter(**{column: guest}).update(**{column: into})
    guest.delete()
