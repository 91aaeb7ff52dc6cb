from django.urls import path

from . import health

app_name = "server"
urlpatterns = [path("healthz", health.healthz, name="healthz")]
