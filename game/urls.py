from django.urls import path

from game.views import sheets, table

urlpatterns = [
    path("", table.home, name="home"),
    path("new", table.new_game, name="new"),
    path("move", table.move, name="move"),
    path("rules", sheets.rules, name="rules"),
    path("keys", sheets.keys, name="keys"),
    path("pile", sheets.pile, name="pile"),
    path("sheet", sheets.score_sheet, name="sheet"),
    path("settings", sheets.settings, name="settings"),
]
