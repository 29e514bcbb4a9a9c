from django.urls import path

from game.web.puzzles import ten, views, watching

urlpatterns = [
    path("puzzles", views.index, name="puzzles"),
    path("puzzles/arrange/<grade>", views.new_arrangement, name="arrange"),
    path("puzzles/arrange/<grade>/<cards>", views.arrangement, name="arrange"),
    path("puzzles/move/<theme>", views.new_move_puzzle, name="theme"),
    path("puzzles/move/<theme>/<short_form>", views.move_puzzle, name="theme"),
    path("puzzles/mistakes", ten.start, name="mistakes"),
    path("puzzles/mistakes/<signed>", views.signed_position, name="mistakes"),
    path("puzzles/ten/<topic>", ten.start, name="ten"),
    path("puzzles/ten/<topic>/<code>/<int:number>", ten.answer, name="ten"),
    *(
        path(f"puzzles/{kind}{rest}", view, {"kind": kind}, name=kind)
        for kind in watching.KINDS
        for rest, view in (
            ("", watching.start),
            ("/<int:seed>", watching.show),
            ("/<int:seed>/<int:number>", watching.show),
        )
    ),
]
