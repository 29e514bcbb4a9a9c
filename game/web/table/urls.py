from django.urls import path

from game.web.table import hints, offline, ordering, panels, starting, views

urlpatterns = [
    path("", views.home, name="home"),
    path("move", views.move, name="move"),
    path("hint", hints.hint, name="hint"),
    path("hint/why", hints.why, name="why"),
    path("undo", views.undo, name="undo"),
    path("order", ordering.order, name="order"),
    path("new", starting.new_game, name="new"),
    path("hands/<int:hand_id>/again", starting.deal_again, name="again"),
    path("games/<int:game_id>/carry-on", starting.carry_on, name="carry-on"),
    path("pile", panels.pile, name="pile"),
    path("sheet", panels.score_sheet, name="sheet"),
    path("menu", panels.menu, name="menu"),
    path("offline", offline.page, name="offline"),
    path("offline.js", offline.worker, name="worker"),
]
