from django.urls import path

from game.web.table import new_game, ordering, pages, views

urlpatterns = [
    path("", views.home, name="home"),
    path("move", views.move, name="move"),
    path("hint", views.hint, name="hint"),
    path("hint/why", views.explain_hint, name="why"),
    path("undo", views.undo, name="undo"),
    path("order", ordering.change_order, name="order"),
    path("new", new_game.start, name="new"),
    path("hands/<int:hand_id>/again", new_game.deal_again, name="again"),
    path("games/<int:game_id>/carry-on", new_game.resume, name="carry-on"),
    path("pile", pages.pile, name="pile"),
    path("sheet", pages.score_sheet, name="sheet"),
    path("menu", pages.menu, name="menu"),
    path("offline", pages.offline, name="offline"),
    path("offline.js", pages.service_worker, name="worker"),
]
