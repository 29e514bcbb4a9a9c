from django.urls import path

from game.opponent.principles.keys import Principle
from game.web.lessons import exercises, first_hand, principle, progress

urlpatterns = [
    path("learn", progress.index, name="learn"),
    path("learn/first-hand", first_hand.play_step, name="first-hand"),
    path("learn/first-hand/<int:number>", first_hand.play_step, name="first-hand"),
    path("learn/first-hand/play", first_hand.start_real_game, name="first-game"),
    *(path(f"learn/{each}", principle.page, {"principle": each}) for each in Principle),
    path("learn/<key>", exercises.exercise, name="lesson"),
    path("learn/<key>/<int:number>", exercises.exercise, name="lesson"),
    path("learn/<key>/finish", progress.finish, name="finish-lesson"),
    path("strategy", progress.index),
]
