from django.urls import URLPattern, path

from . import views

app_name = "table"
urlpatterns: list[URLPattern] = []
readers = [path("print/", views.roster, name="roster")]
