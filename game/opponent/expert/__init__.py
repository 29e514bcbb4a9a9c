"""The strongest level: two small networks, trained by `game.lab.training`.

Other packages use the names below. They are not public.
"""

from game.opponent.expert.appraisal import Appraisal as Appraisal
from game.opponent.expert.appraisal import appraise as appraise
from game.opponent.expert.appraisal import appraise_all as appraise_all
from game.opponent.expert.appraisal import belief_about as belief_about
from game.opponent.expert.appraisal import beliefs_about as beliefs_about
from game.opponent.expert.appraisal import chances_after as chances_after
from game.opponent.expert.appraisal import choose_move as choose_move
from game.opponent.expert.appraisal import choose_moves as choose_moves
from game.opponent.expert.belief import Belief as Belief
from game.opponent.expert.outlook import Ending as Ending
