from django.urls import path

from game.web.board import views

urlpatterns = [path("analyse", views.analyse, name="analyse")]
