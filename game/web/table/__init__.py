"""The table, where a visitor plays against the computer.

To follow a move, start at `views.move`. It calls `game.services` to play the move and the
computer's reply, and `render.render_table` then fills a template in templates/table/.
"""
