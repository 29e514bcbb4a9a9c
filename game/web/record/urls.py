from django.urls import path

from game.web.record import ownership, recovery, skill, views

urlpatterns = [
    path("record", views.record, name="record"),
    path("games/<int:game_id>", views.game, name="game"),
    path("record/skill", skill.skill, name="skill"),
    path("record/download", ownership.download, name="download"),
    path("record/delete", ownership.delete, name="delete"),
    path("record/code", recovery.code, name="code"),
    path("recover", recovery.recover, name="recover"),
]
