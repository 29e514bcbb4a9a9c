"""Whole games under random rules, checked at every step against a brute-force implementation."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from game.engine.cards import DECK
from game.engine.moves import Action, Move, Seat
from game.engine.position import legal_moves
from game.engine.refusals import IllegalMoveError
from game.engine.state import deal, play
from game.engine.tally import Tally
from tests import generators
from tests.engine import brute_force
from tests.engine.brute_force import words

EVERY_MOVE = [Move(action, card) for action in Action for card in (None, *DECK)]
# The most moves in a hand: two passes, then a pick-up and a discard in each turn. At most 29 turns
# draw from the stock, and at most 50 take from the discard pile.
LONGEST_HAND = 2 + 2 * (29 + 50)


def limit_of(public):
    rules, upcard = public.rules, str(public.upcard)
    if not rules.upcard_sets_limit:
        return rules.knock_limit
    return min(rules.knock_limit, 0 if upcard[0] == "A" else brute_force.total([upcard]))


def knocks_with(held, free, public):
    limit = limit_of(public)
    knocks = {f"knock {card}" for card in free if brute_force.deadwood(held - {card}) <= limit}
    is_big_gin = public.rules.big_gin and not brute_force.deadwood(held)
    return knocks | {"knock"} if is_big_gin else knocks


def allowed_by_the_rules(state):
    public = state.public
    actions = [step.action for step in public.history]
    held, is_stock_dead = words(state.held[public.to_move]), len(state.stock) == 2
    if "knock" in actions:
        return set()
    if len(held) == 11:
        took = actions[-1:] == ["take"]
        free = held - {str(public.history[-1].card)} if took else held
        discards = set() if took and is_stock_dead else {f"discard {card}" for card in free}
        return knocks_with(held, free, public) | discards
    if is_stock_dead and public.rules.fiftieth_card and actions[-1] == "discard":
        may_take = knocks_with(held | {str(public.pile[-1])}, held, public)
        return {"take", "pass"} if may_take else {"pass"}
    if is_stock_dead or actions.count("take") == 50:
        return set()
    if actions in ([], ["pass"]):
        return {"take", "pass"}
    return {"draw"} if actions == ["pass", "pass"] else {"take", "draw"}


def result_by_the_rules(state, melds):
    """Return the outcome, winner and points of a knock in which `melds` were laid down."""
    rules, knocker = state.public.rules, state.public.history[-1].seat
    held, defender = words(state.held[knocker]), words(state.held[knocker.other])
    assert melds in brute_force.laid_down(held)
    times = 2 if rules.spades_double and str(state.public.upcard)[1] == "S" else 1
    if not (left := brute_force.deadwood(held)):
        bonus = max(rules.big_gin_bonus, rules.gin_bonus) if len(held) == 11 else rules.gin_bonus
        return "gin", knocker, times * (brute_force.deadwood(defender) + bonus)
    lead = brute_force.defender_deadwood(melds, defender) - left
    if lead > 0:
        return "knock", knocker, times * lead
    return "undercut", knocker.other, times * (rules.undercut_bonus - lead)


def is_accepted(state, move):
    try:
        play(state, move)
    except IllegalMoveError:
        return False
    return True


class Game(RuleBasedStateMachine):
    @initialize(rules=generators.rule_sets, deck=generators.decks, dealer=generators.seats)
    def start(self, rules, deck, dealer):
        self.house = rules
        self.state, self.tally = deal(deck, dealer, rules), Tally.of([], rules)
        self.scores = [[0, 0] for _ in range(3 if rules.hollywood and rules.target else 1)]
        self.open_columns, self.winners = list(range(len(self.scores))), []
        self.furthest_column = [-1, -1]

    def is_in_play(self):
        return self.state.public.phase != "over"

    def position(self):
        return self.state.position(self.state.public.to_move)

    @precondition(is_in_play)
    @rule(data=st.data())
    def make_any_legal_move(self, data):
        self.state = play(self.state, data.draw(st.sampled_from(legal_moves(self.position()))))

    @precondition(is_in_play)
    @rule(strategy=generators.strategies, moves_back=st.integers(0, 3))
    def play_to_near_the_end(self, strategy, moves_back):
        states = [self.state]
        while self.is_in_play():
            self.state = play(self.state, strategy(self.position()))
            states.append(self.state)
            assert len(self.state.public.history) <= LONGEST_HAND
        self.state = states[max(0, len(states) - 1 - moves_back)]

    @precondition(lambda self: not self.is_in_play())
    @rule(deck=generators.decks)
    def score_and_deal_again(self, deck):
        showdown, dealer = self.state.showdown(), self.state.public.dealer
        result, expected = showdown.result, ("dead", None, 0)
        if self.state.public.history[-1].action == "knock":
            melds = frozenset(map(words, showdown.settlement.knocker.melds))
            expected = result_by_the_rules(self.state, melds)
        assert (result.outcome, result.winner, result.points) == expected

        self.tally, next_dealer = self.tally.after(result), dealer
        if result.winner is not None:
            self.enter(result.winner, result.points)
            by_result = result.winner if self.house.next_dealer == "winner" else result.winner.other
            next_dealer = dealer.other if self.house.next_dealer == "in turn" else by_result
        assert result.next_dealer(dealer, self.house) is next_dealer
        assert [list(column.score) for column in self.tally.columns] == self.scores
        if self.open_columns:
            assert self.tally.winner is None
            assert list(self.tally.score) == self.scores[self.open_columns[0]]
            self.state = deal(deck, next_dealer, self.house, self.tally.score)
        else:
            assert self.winners.count(self.tally.winner) > len(self.winners) / 2
            self.start(self.house, deck, next_dealer)

    def enter(self, seat, points):
        """Add the points of a hand that `seat` won to the expected scores.

        In Hollywood scoring, each win counts in one more open column than that seat's previous win.
        """
        further = [column for column in self.open_columns if column > self.furthest_column[seat]]
        self.furthest_column[seat] = min(further, default=self.furthest_column[seat])
        for column in [each for each in self.open_columns if each <= self.furthest_column[seat]]:
            self.scores[column][seat] += points
            if self.scores[column][seat] >= self.house.target:
                self.open_columns.remove(column)
                self.winners.append(seat)

    @invariant()
    def all_52_cards_are_accounted_for(self):
        state = self.state
        cards = [*state.held[0], *state.held[1], *state.public.pile, *state.stock]
        assert sorted(cards) == list(DECK)
        assert state.public.stock_count == len(state.stock)

    @invariant()
    def exactly_the_legal_moves_are_offered_and_accepted(self):
        state = self.state
        offered = {str(move) for move in legal_moves(self.position())}
        accepted = {str(move) for move in EVERY_MOVE if is_accepted(state, move)}
        assert offered == accepted == allowed_by_the_rules(state)
        assert bool(offered) == self.is_in_play()
        assert legal_moves(state.position(state.public.to_move.other)) == []

    @invariant()
    def what_a_seat_has_not_seen_is_the_stock_and_the_rest_of_the_other_hand(self):
        state = self.state
        for seat in Seat:
            seen, held = state.public.seen_in_hand(seat.other), state.held[seat.other]
            assert seen & held == seen
            assert set(state.position(seat).unseen) == {*state.stock, *(held - seen)}


TestGame = Game.TestCase
TestGame.settings = generators.seeded(40, stateful_step_count=30)
