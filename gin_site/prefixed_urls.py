"""The URLconf for a request whose path starts with a language, such as /en/ or /es/."""

from django.conf.urls.i18n import i18n_patterns

from gin_site import urls

urlpatterns = i18n_patterns(*urls.urlpatterns)

handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
