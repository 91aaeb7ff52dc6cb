"""Accounts in the admin: for making them when sign-ups are closed, resetting passwords and shutting one out."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import User


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "last_seen", "is_active", "is_staff")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_guest=False)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The admin would skip `before_deleting_user`, and could leave a club with no organiser."""
        return False
