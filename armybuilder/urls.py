"""Routes."""

from django.urls import URLResolver

urlpatterns: list[URLResolver] = []
