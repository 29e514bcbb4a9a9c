from game.models import Game, Hand, Player


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Player, Game, Hand)]
