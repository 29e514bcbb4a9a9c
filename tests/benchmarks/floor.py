"""A baseline view that does the minimum for a move: read the session, update a row, render."""

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import F
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from game.models import Player
from gin_site import urls

TEMPLATE = engines["jinja2"].from_string(
    "<form method=post>{{ csrf_input }}{% for card in cards %}<b>{{ card }}</b>{% endfor %}</form>"
)


def floor(request):
    session = SessionStore(request.COOKIES["sessionid"])
    Player.objects.filter(pk=session["player"]).update(turn=F("turn") + 1)
    return HttpResponse(TEMPLATE.render({"cards": "A23456789T"}, request))


urlpatterns = [path("floor", floor), *urls.urlpatterns]
