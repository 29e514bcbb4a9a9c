"""The Django app that plays gin rummy. Its public Python interface is `game.engine`."""
