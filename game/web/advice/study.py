"""What reviews, exercises and the analysis board show of a hand, and of a move that was played."""

from django.utils.translation import gettext as _

from game.coach.advice import Comparison, only_winning_matters
from game.coach.shape import group_by_combination
from game.coach.verdicts import Verdict
from game.engine.cards import Cards
from game.engine.melds import arrange, deadwood
from game.engine.position import Position
from game.engine.public import advance
from game.store.snapshot import VISITOR
from game.web.advice.hints import Hint
from game.web.advice.side_by_side import SideBySide
from game.web.common.hands import CardGroup, FaceUpHand, groups_of, sorted_cards
from game.web.common.text import decimal, describe_move

# A page never breaks a group of cards between rows, and a phone's row holds this many cards.
_MAX_GROUP_SIZE = 6


class MoveCritique:
    """The coach's comments on a move that was played: what it was, what it cost, and why."""

    def __init__(self, verdict: Verdict, comparison: Comparison) -> None:
        position, move = comparison.position, verdict.move
        self.verdict = verdict
        self.comparison = comparison
        self.hint = Hint(comparison)
        step = advance(position.public, move).history[-1]
        deadwood_left = deadwood(position.held - move.card) if move.card else 0
        self.move_text = describe_move(step, deadwood_left)
        self.cost_text = cost_in_words(position, verdict) if verdict.is_mistake else ""
        self.hand = in_combinations(position.held)
        self.card_on_offer = None if move.action.throws_a_card else position.public.pile[-1]
        better_card = verdict.best.card if verdict.is_mistake else None
        tags = {better_card: "better", move.card: "thrown"}
        self.card_tags = {card: tag for card, tag in tags.items() if card}

    @property
    def side_by_side(self) -> SideBySide:
        return SideBySide(self.comparison)


def cost_in_words(position: Position, mistake: Verdict) -> str:
    is_yours = mistake.seat is VISITOR
    if not only_winning_matters(position):
        # Translators: a cost has one decimal place, and is 2 or more.
        yours, its = _("That cost about %(n)s points."), _("That cost it about %(n)s points.")
        return (yours if is_yours else its) % {"n": decimal(mistake.cost)}
    if mistake.chance >= mistake.best_chance:
        sentence = _("It is the weaker move, though the chance of winning is still %(n)s%%.")
        return sentence % {"n": mistake.chance}
    yours = _("That cut your chance of winning from %(best)s%% to %(after)s%%.")
    its = _("That cut its chance of winning from %(best)s%% to %(after)s%%.")
    return (yours if is_yours else its) % {"best": mistake.best_chance, "after": mistake.chance}


def in_combinations(held: Cards) -> FaceUpHand:
    """Return a hand for display: its melds, and then its other cards grouped by near-melds."""
    arrangement = arrange(held)
    groups = [group for group in groups_of(arrangement) if group.meld]
    for cards in group_by_combination(arrangement.loose, _MAX_GROUP_SIZE):
        groups.append(CardGroup(sorted_cards(cards)))
    return FaceUpHand(groups, arrangement.deadwood)
