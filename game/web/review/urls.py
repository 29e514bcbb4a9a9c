from django.urls import path

from game.web.review import proof, views

urlpatterns = [
    path("hands/<int:hand_id>", views.review, name="review"),
    path("hands/<int:hand_id>/<int:number>", views.review, name="review"),
    path("hands/<int:hand_id>/<int:number>/play", views.play_from, name="play-on"),
    path("games/<int:game_id>/review", views.game_review, name="game-review"),
    path("hands/<int:hand_id>/text", views.transcript, name="transcript"),
    path("hands/<int:hand_id>/deal", proof.of_one_hand, name="deal"),
    path("deal", proof.of_the_last_hand, name="deal"),
]
