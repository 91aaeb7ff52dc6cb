from django.urls import path

from .views import health, offline, robots

app_name = "server"
urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("robots.txt", robots.robots, name="robots"),
    path("offline/", offline.page, name="offline"),
    path("offline-worker.js", offline.worker, name="offline-worker"),
]
