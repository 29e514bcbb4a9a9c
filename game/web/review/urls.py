from django.urls import path

from game.web.review import luck, views

urlpatterns = [
    path("hands/<int:hand_id>", views.review, name="review"),
    path("hands/<int:hand_id>/<int:number>", views.review, name="review"),
    path("hands/<int:hand_id>/<int:number>/play", views.play_from, name="play-on"),
    path("games/<int:game_id>/review", views.game_review, name="game-review"),
    path("hands/<int:hand_id>/text", views.transcript, name="transcript"),
    path("hands/<int:hand_id>/deal", luck.hand_luck, name="deal"),
    path("deal", luck.latest_hand_luck, name="deal"),
]
