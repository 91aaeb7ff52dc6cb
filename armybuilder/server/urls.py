from django.urls import path

from .views import health, robots

app_name = "server"
urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("robots.txt", robots.robots, name="robots"),
]
