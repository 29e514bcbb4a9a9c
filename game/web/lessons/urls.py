from django.urls import path

from game.opponent.principles.names import Principle
from game.web.lessons import first_hand, principle, views

urlpatterns = [
    path("learn", views.index, name="learn"),
    path("learn/first-hand", first_hand.play_step, name="first-hand"),
    path("learn/first-hand/<int:number>", first_hand.play_step, name="first-hand"),
    path("learn/first-hand/play", first_hand.start_real_game, name="first-game"),
    *(path(f"learn/{key}", principle.show, {"principle": key}) for key in Principle),
    path("learn/<key>", views.answer_exercise, name="lesson"),
    path("learn/<key>/<int:number>", views.answer_exercise, name="lesson"),
    path("learn/<key>/finish", views.finish, name="finish-lesson"),
    path("strategy", views.index),
]
