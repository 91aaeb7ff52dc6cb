from django.urls import path

from . import views

app_name = "api"
urlpatterns = [
    path("api/v1/rulesets", views.rulesets, name="rulesets"),
    path("api/v1/check", views.check, name="check"),
    path("api/v1/read", views.read, name="read"),
    path("api/v1/price", views.price, name="price"),
]
