from django.contrib.sitemaps.views import sitemap
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_safe

from gin_site import discovery, languages, problems, views
from gin_site.feedback.views import feedback

_SITEMAP = {"sitemaps": {"public": discovery.PublicPages}, "template_name": "site/sitemap.xml"}

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("game.web.urls")),
    path("feedback", feedback, name="feedback"),
    path("language", languages.choose, name="language"),
    path("about", views.about, name="about"),
    path("robots.txt", discovery.robots),
    path("sitemap.xml", require_safe(sitemap), _SITEMAP),
    path("healthz", views.health),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
