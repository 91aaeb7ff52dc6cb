from django.urls import path

from .views import deadline

urlpatterns = [
    path("events/<slug:key>/next-deadline/", deadline.new_deadline, name="new-deadline"),
]
