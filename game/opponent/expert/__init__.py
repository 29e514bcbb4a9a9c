"""The strongest level: two small networks, trained by `game.lab.training`.

Other packages use the names below. They are not public.
"""

from game.opponent.batch.showdown import Ending as Ending
from game.opponent.expert.appraisal import Appraisal as Appraisal
from game.opponent.expert.appraisal import appraise as appraise
from game.opponent.expert.appraisal import appraise_all as appraise_all
from game.opponent.expert.appraisal import appraise_orders as appraise_orders
from game.opponent.expert.appraisal import chances_after as chances_after
from game.opponent.expert.appraisal import choose_move as choose_move
from game.opponent.expert.appraisal import choose_moves as choose_moves
from game.opponent.expert.hands import are_hands_listed as are_hands_listed
from game.opponent.expert.reading import Reading as Reading
from game.opponent.expert.reading import read as read
from game.opponent.expert.turn import is_draw_searched as is_draw_searched
from game.opponent.expert.what_if import WhatIf as WhatIf
from game.opponent.expert.what_if import what_if as what_if
