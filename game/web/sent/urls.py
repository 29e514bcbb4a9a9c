from django.urls import path

from game.web.sent import views

urlpatterns = [
    path("hands/<int:hand_id>/send", views.send, name="send"),
    path("sent/<code>", views.receive, name="sent"),
    path("sent/<code>/<int:number>", views.step, name="sent"),
    path("sent/<code>/play", views.play, name="play-sent"),
    path("sent/<code>/<int:number>/play", views.play, name="play-sent"),
]
