from django.urls import path

from game.web.record import personal_data, recovery, skill, views

urlpatterns = [
    path("record", views.record, name="record"),
    path("games/<int:game_id>", views.game, name="game"),
    path("record/skill", skill.skill, name="skill"),
    path("record/download", personal_data.download, name="download"),
    path("record/delete", personal_data.delete, name="delete"),
    path("record/code", recovery.make_code, name="code"),
    path("recover", recovery.recover, name="recover"),
]
