"""The site's routes, with our own answers for when none of them gives one."""

from armybuilder.urls import urlpatterns

from .views import errors

__all__ = ["handler400", "handler403", "handler404", "handler500", "urlpatterns"]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
