from django.urls import include, path

from gin_site import views
from gin_site.feedback.views import feedback

urlpatterns = [
    path("", include("game.urls")),
    path("feedback", feedback, name="feedback"),
    path("healthz", views.health),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
