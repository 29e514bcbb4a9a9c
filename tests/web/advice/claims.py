"""Parses the coach's English advice, and checks each claim in it by brute force.

Only the two moves and the expert's estimates are taken from the coach. An unrecognised sentence
counts as false.
"""

import re
from functools import cache, cached_property, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from game.coach.advice import Advice
from game.coach.verdicts import Verdict
from game.engine.cards import DECK as CARDS
from game.engine.moves import TAKE, Action, Seat
from game.engine.public import Phase, advance
from game.opponent.batch.showdown import Ending
from game.web.advice.hints import Hint
from game.web.advice.side_by_side import SideBySide
from game.web.advice.study import cost_in_words
from tests.engine import brute_force
from tests.engine.brute_force import DECK, RANKS, is_meld, words

NAMES = {card.name: str(card) for card in CARDS}
SPOKEN = {code: name for name, code in NAMES.items()}
_SUITS = [[rank + suit for rank in RANKS] for suit in "CDHS"]
_GROUPS = [
    *(suit[start:end] for suit in _SUITS for start, end in combinations(range(14), 2)),
    *(
        group
        for rank in zip(*_SUITS, strict=True)
        for n in (3, 4)
        for group in combinations(rank, n)
    ),
]
MELDS = [frozenset(group) for group in _GROUPS if is_meld(group)]
POINTS = {card: brute_force.total([card]) for card in DECK}


def total(cards):
    return sum(map(POINTS.get, cards))


@lru_cache(4096)
def arrangements(hand):
    """Return the same arrangements as `brute_force.arrangements`, but faster."""
    ways = [((), hand)]
    for meld in filter(hand.issuperset, MELDS):
        ways += [((*melds, meld), loose - meld) for melds, loose in ways if meld <= loose]
    return ways


@lru_cache(4096)
def laid_down(hand):
    ways = cheapest(hand)
    return brute_force.laid_down(hand) if len(ways) > 1 else [frozenset(ways[0][0])]


def deadwood(hand):
    return min(total(loose) for _, loose in arrangements(hand))


def cheapest(hand):
    least = deadwood(hand)
    return [way for way in arrangements(hand) if total(way[1]) == least]


def least_after_a_throw(eleven, barred=None):
    ways = (loose for _, loose in arrangements(eleven) if loose - {barred})
    return min(total(loose) - max(map(POINTS.get, loose - {barred})) for loose in ways)


def gap_between(one, another):
    return abs(RANKS.index(one[0]) - RANKS.index(another[0]))


def is_related(one, another, within=2):
    gap = gap_between(one, another)
    return not gap or (gap <= within and one[1] == another[1])


@cache
def compiled(pattern):
    pattern = pattern.replace("CARD", r"[Tt]he (\w+(?: of \w+)?)").replace("#", r"(\d+)")
    pattern = pattern.replace("FIGURE", r"(\d+)%").replace("COST", r"(\d+\.\d)")
    pattern = pattern.replace("cards ", "cards? ")
    return re.compile(pattern + r"\.")


class TrueShape(NamedTuple):
    hand: frozenset
    melds: frozenset
    loose: frozenset
    draws: frozenset

    def outs(self, pair):
        """Return the outs of two cards: the possible draws that would make them a meld.

        One of the two may be melded already, if its meld can spare it or the out extends that meld.
        """
        outs = {card for card in self.draws if is_meld(pair | {card})}
        if not pair & self.loose:
            return set()
        if pair <= self.loose or deadwood(self.hand - pair) <= total(self.loose - pair):
            return outs
        return {
            c for c in outs for meld in self.melds if pair & meld and is_meld(meld | pair | {c})
        }

    @property
    def live(self):
        pairs = map(frozenset, combinations(self.hand, 2))
        return [pair for pair in pairs if is_related(*pair) and self.outs(pair)]

    def is_lone(self, card):
        return card in self.loose and not any(card in pair for pair in self.live)

    def knocks_by(self, way, limit):
        """Count the ways to draw a card that completes each pair in `way`, and then knock."""
        cards = frozenset().union(*way)
        rest = sorted(map(POINTS.get, self.loose - cards))
        if len(cards) < 2 * len(way) or len(rest) < len(way) or sum(rest[: -len(way)]) > limit:
            return 0
        highest = sorted(self.loose - cards, key=POINTS.get)[-len(way) :]
        hands = (self.hand.difference(highest).union(e) for e in product(*map(self.outs, way)))
        return sum(len(each) == len(self.hand) and deadwood(each) <= limit for each in hands)

    def is_best_way(self, way, limit):
        if total(self.loose) <= limit or not limit or not set(way) <= set(self.live):
            return False
        rivals = (each for n in range(1, len(way) + 1) for each in combinations(self.live, n))
        counts = {frozenset(each): self.knocks_by(each, limit) for each in rivals}
        is_shortest = not any(n for each, n in counts.items() if len(each) < len(way))
        return is_shortest and counts[frozenset(way)] == max(counts.values()) > 0

    def is_named(self, name, cards):
        if name == "Triangle":
            pairs = [pair for pair in self.live if pair <= cards]
            gaps = sorted(gap_between(*pair) for pair in pairs)
            return len(cards) == 3 and gaps == [0, 1]
        if name == "Serves twice":
            return all(sum(card in pair for pair in self.live) > 1 for card in cards)
        if len(cards) != 2 or not (cards <= self.hand and is_related(*cards)):
            return False
        outs, gap = len(self.outs(cards)), gap_between(*cards)
        if not outs:
            return name == "Dead combination"
        return name == ["Pair", "Open run" if outs > 1 else "One-ended run", "Inside run"][gap]


class Truth:
    """The facts about one move, worked out by brute force without the coach's code."""

    def __init__(self, facts):
        position, public = facts.position, facts.position.public
        self.public, self.appraisal, self.held = public, facts.appraisal, words(position.held)
        self.took, self.threw = set(), set()
        for step in public.history:
            if step.seat is not position.seat and step.card:
                (self.took if step.action is Action.TAKE else self.threw).add(str(step.card))
                self.took -= {str(step.card)} if step.action is Action.DISCARD else set()
        self.unseen = DECK - self.held - words(public.pile) - self.took
        self.top = str(public.pile[-1]) if public.pile else None
        self.thrown = str(facts.throw.card) if facts.throw and facts.throw.card else None
        self.knocks = bool(facts.throw) and facts.throw.action is Action.KNOCK
        self.kept = (self.held | ({self.top} if facts.move == TAKE else set())) - {self.thrown}
        self.deadwood = deadwood(self.kept)
        self.is_gin = self.knocks and not self.deadwood
        after = advance(public, facts.move)
        self.after = advance(after, facts.throw) if facts.move == TAKE else after
        self.has_a_draw = self.after.phase is not Phase.OVER and (
            not facts.throw or self.after.stock_count > 3
        )
        self.draws = self.unseen if self.has_a_draw else frozenset()

    @cached_property
    def meld_cards(self):
        near = (c for c in self.draws if sum(c[0] == k[0] or c[1] == k[1] for k in self.kept) > 1)
        return {card for card in near if deadwood(self.kept | {card}) <= self.deadwood}

    def within(self, limit):
        return {card for card in self.draws if least_after_a_throw(self.kept | {card}) <= limit}

    def shapes(self, hand=None):
        """Return a TrueShape for each best arrangement of `hand`, by default the cards kept."""
        hand = hand or self.kept
        draws = self.draws if hand == self.kept else self.unseen
        return [TrueShape(hand, melds, hand.difference(*melds), draws) for melds in laid_down(hand)]

    @cached_property
    def ways(self):
        near = [c for c in self.unseen | self.took if c[0] in self.thrown or c[1] in self.thrown]
        return [pair for pair in combinations(near, 2) if is_meld({*pair, self.thrown})]

    def fitting(self, melds):
        return {c for c in self.unseen | self.took for meld in melds if is_meld(meld | {c})}

    def chance(self, *endings):
        if self.is_gin:
            return 100 * (Ending.WIN_BY_GIN in endings)
        possible = {each for each, chance in self.appraisal.endings.items() if chance}
        if possible <= {*endings} or not possible & {*endings}:
            return 100 * (possible <= {*endings})
        return unsure(sum(self.appraisal.endings[each] for each in endings))

    @property
    def risk(self):
        return self.chance(Ending.LOSS_BY_UNDERCUT) if self.knocks else None

    @property
    def bonus(self):
        rules = self.public.rules
        bonus = rules.gin_bonus if self.thrown else max(rules.gin_bonus, rules.big_gin_bonus)
        return bonus * (2 if rules.spades_double and str(self.public.upcard)[1] == "S" else 1)

    def figure(self, measure, need):
        rules = self.public.rules
        could_end = rules.target <= max(10 + max(self.public.score), 30 + min(self.public.score))
        if measure == "Cost in points":
            return None if could_end else round(self.appraisal.cost, 1)
        game = " the first open game" if rules.hollywood else " the game"
        if measure != "Chance of winning" + game * bool(rules.target):
            return None
        is_won = self.is_gin and self.bonus >= need
        chance = 1 if is_won else self.appraisal.win_chance
        return round(100 * chance) if chance in (0, 1) else unsure(chance)


def unsure(chance):
    return sorted([1, round(100 * chance), 99])[1]


def are_named(shapes, groups):
    return any(all(s.is_named(each.text, words(each.cards)) for each in groups) for s in shapes)


class Reader:
    """Checks a comparison's text, where `a` is the better move and `b` is the other.

    `claims` maps the pattern of each sentence to a check, which is called with the matched groups.
    """

    def __init__(self, comparison):
        self.comparison, self.hint = comparison, Hint(comparison)
        self.a, self.b = Truth(comparison.better), Truth(comparison.other)
        self.public, seat = comparison.position.public, comparison.position.seat
        self.need = max(0, self.public.rules.target - self.public.score[seat])

    def falsehoods(self):
        hint, comparison = self.hint, self.comparison
        texts = hint.instruction, hint.reason, hint.figures, self.cost_in_words()
        found = [text for text in texts if text and not self.holds(text)]
        if not (hint.reason or hint.figures):
            found.append("no reason")
        found += [each for each in hint.exhibits if each.melds and not self.are_melds(self.a, each)]
        # A combination that no unseen card can complete is shown from the hand before the discard,
        # because the discard is one of its cards.
        shapes = self.a.shapes(self.a.held if "is dead" in hint.reason else None)
        shown = [each for each in hint.exhibits if each.is_combination]
        found += [each for each in shown if not are_named(shapes, [each])]
        if comparison.better is not comparison.other:
            for row in SideBySide(comparison).rows:
                found += [row] * (row.cells[0] == row.cells[1])
                cells = zip((self.a, self.b), row.cells, strict=True)
                found += [row for move, cell in cells if cell and not self.shows(row, move, cell)]
        return found

    def cost_in_words(self):
        """Return the review's sentence on the worse move's cost.

        It is empty unless the better move is the best one and the worse costs at least 2 points.
        """
        better, other = self.comparison.better, self.comparison.other
        if better.appraisal.cost or other.appraisal.cost < 2:
            return ""
        figures = other.appraisal.cost, other.game_win_percent, better.game_win_percent
        verdict = Verdict(Seat.SOUTH, other.move, better.move, *figures, had_choice=True)
        return cost_in_words(other.position, verdict)

    def costs(self, n):
        return self.a.appraisal.cost == 0 and float(n) == self.b.figure("Cost in points", self.need)

    def holds(self, text):
        for pattern, claim in self.claims().items():
            if found := compiled(pattern).fullmatch(text.replace("\N{MINUS SIGN}", "-")):
                return claim(*map(self.value_of, found.groups()))
        return False

    def value_of(self, text):
        return int(text) if re.fullmatch(r"[+-]?\d+", text) else text

    def card(self, name):
        """Return the code, such as "7H", of the card that `name` means, or None.

        A rank without a suit is accepted only if it matches exactly one of the two discards
        compared.
        """
        name = str(name)
        full = [each for each in NAMES if each.startswith(f"{name} of") and " of " not in name]
        named = {NAMES[each] for each in full} & {self.a.thrown, self.b.thrown}
        is_plain = len(named) == 1 and " rather than " in self.hint.instruction
        return named.pop() if is_plain else NAMES.get(name)

    def combination(self, name):
        """Return the cards of the hint's first combination if `name` describes them, or None."""
        shown = words(next(each.cards for each in self.hint.exhibits if each.is_combination))
        one, another = sorted(shown, key=lambda card: RANKS.index(card[0]))
        (low, suit), (high, _) = (SPOKEN[card].split(" of ") for card in (one, another))
        true_name = f"{low}s" if low == high else f"{low} and {high} of {suit}"
        return shown if name == true_name else None

    def listed(self, text):
        return {NAMES[name] for name in re.findall(r"the (\w+ of \w+)", text)}

    def counts(self, n, cards):
        """Return whether `n` is the number of `cards`, and any cards pictured are the same ones."""
        shown = [words(each.cards) for each in self.hint.exhibits if each.cards and not each.text]
        return n == len(cards) > 0 and shown in ([], [cards])

    def are_worth(self, measure, *figures):
        return figures == tuple(each.figure(measure, self.need) for each in (self.a, self.b))

    def claims(self):
        a, b, card, public = self.a, self.b, self.card, self.public
        comparison, limit, rules = self.comparison, public.knock_limit, public.rules
        action = comparison.better.move.action
        is_last = b.after.phase is Phase.OVER if a.knocks else a.after.phase is Phase.OVER
        is_last = is_last or public.stock_count <= 2
        game = "the first open game" if rules.hollywood else "the game"

        is_close = b.appraisal.cost - a.appraisal.cost < 0.95

        def discards(name):
            return action is Action.DISCARD and card(name) == a.thrown

        def top_melds():
            return any(a.top not in loose for _, loose in arrangements(a.held | {a.top}))

        def gain():
            return deadwood(a.held) - least_after_a_throw(a.held | {a.top}, a.top)

        def is_melded(each, hand):
            return any(each not in loose for _, loose in cheapest(hand))

        def leaves(n, instead):
            return (n, instead) == (a.deadwood, b.deadwood) and n < instead

        def more(cards_of):
            return lambda n, m: self.counts(n, cards_of(a)) and n > m == len(cards_of(b))

        def are_lone(*cards):
            return any(all(map(shape.is_lone, cards)) for shape in a.shapes(a.held))

        def is_the_way(name):
            return any(each.is_best_way([self.combination(name)], limit) for each in a.shapes())

        def splits(other, name):
            pair = self.combination(name)
            is_live = any(pair in shape.live for shape in a.shapes())
            return card(other) == b.thrown and is_live and b.thrown in pair

        def points_to_meld(move):
            return sum(move.deadwood - deadwood(move.kept | {each}) for each in move.meld_cards)

        def borrows(name):
            def breaks_a_meld(melds):
                ways = (way for way, loose in arrangements(a.held | {a.top}) if a.top not in loose)
                return not any(all(any(m <= n for n in way) for m in melds) for way in ways)

            return (
                card(name) == a.top and top_melds() and any(map(breaks_a_meld, laid_down(a.held)))
            )

        def layoffs(move):
            return [len(move.fitting(melds)) for melds in laid_down(move.kept)]

        return {
            "Take CARD": lambda c: action is Action.TAKE and card(c) == a.top,
            "Draw from the stock": lambda: action is Action.DRAW,
            "Pass": lambda: action is Action.PASS,
            "Go big gin": lambda: a.is_gin and len(a.kept) == 11,
            "Discard CARD": discards,
            "Discard CARD or CARD": lambda c, o: (
                discards(c) and card(o) == b.thrown and "either will do" in self.hint.figures
            ),
            "Discard CARD rather than CARD": lambda c, o: discards(c) and card(o) == b.thrown,
            "Discard CARD, and don't knock": lambda c: discards(c) and b.knocks,
            "Discard CARD, and don't knock yet": lambda c: (
                discards(c) and b.knocks and a.has_a_draw
            ),
            "Discard CARD and go gin": lambda c: card(c) == a.thrown and a.is_gin,
            "Discard CARD and knock with #": lambda c, n: (
                card(c) == a.thrown and a.knocks and limit >= n == a.deadwood
            ),
            "No other move is allowed": lambda: len(Advice(comparison.position).ranked) == 1,
            "You both passed, so the stock is the only choice": lambda: (
                [step.action for step in public.history] == [Action.PASS] * 2
            ),
            "This is the last turn, so any discard ends the hand": lambda: (
                a.after.phase is b.after.phase is Phase.OVER
            ),
            "Played this way, the hand ends in your gin #% of the time": lambda n: (
                n == a.chance(Ending.WIN_BY_GIN) > b.chance(Ending.WIN_BY_GIN)
            ),
            "The main reason does not show in the cards": lambda: not is_close,
            "It makes a combination, and for the first upcard that is enough": lambda: (
                public.phase is Phase.OFFER
                and any(a.top in pair for shape in a.shapes() for pair in shape.live)
            ),
            "CARD would make only a combination, not a meld": lambda c: (
                card(c) == a.top
                and public.phase is not Phase.OFFER
                and not top_melds()
                and any(a.top in pair for shape in b.shapes() for pair in shape.live)
            ),
            "Throwing CARD leaves #, and then you could not knock": lambda o, n: (
                card(o) == b.thrown and a.knocks and n == b.deadwood > limit
            ),
            "That gives you gin": lambda: action is Action.TAKE and a.is_gin,
            "You can then knock with #": lambda n: a.knocks and limit >= n == a.deadwood,
            "That card goes into a meld, and your deadwood can fall from # to #": lambda m, n: (
                leaves(n, m) and is_melded(a.top, a.kept)
            ),
            "You can then throw CARD, and cut your deadwood from # to #": lambda c, m, n: (
                leaves(n, m) and card(c) == a.thrown
            ),
            "CARD would not go into a meld": lambda c: card(c) == a.top and not top_melds(),
            "CARD would meld only by taking a card from another meld": borrows,
            "CARD would meld, but lower your deadwood by only #": lambda c, n: (
                card(c) == a.top and top_melds() and n == gain() > 0
            ),
            "It is in no combination, and counts # against you": lambda n: (
                are_lone(a.thrown) and n == total([a.thrown])
            ),
            "It is in no combination, and you keep your (.*), your best way to a knock": lambda p: (
                are_lone(a.thrown) and is_the_way(p)
            ),
            "It is in no combination, unlike each higher loose card": lambda: any(
                max(shape.loose, key=lambda c: (shape.is_lone(c), POINTS[c], c == a.thrown))
                == a.thrown
                and shape.is_lone(a.thrown)
                for shape in a.shapes(a.held)
            ),
            "Neither is in a live combination": lambda: are_lone(a.thrown, b.thrown),
            "Its combination is dead, since no unseen card would complete it": lambda: (
                are_lone(a.thrown) and any(is_related(a.thrown, each) for each in a.kept)
            ),
            "An undercut is very unlikely": lambda: a.risk <= 1,
            "CARD counts more, so you are left with # deadwood instead of #": lambda c, n, m: (
                card(c) == a.thrown and total([a.thrown]) > total([b.thrown]) and leaves(n, m)
            ),
            "CARD belongs in a meld, which leaves you # deadwood instead of #": lambda o, n, m: (
                card(o) == b.thrown and is_melded(b.thrown, a.kept) and leaves(n, m)
            ),
            "Throwing CARD would split your ([^,]*)": splits,
            "Throwing CARD would split your (.*), and CARD is in no live combination": (
                lambda o, p, c: splits(o, p) and card(c) == a.thrown and are_lone(a.thrown)
            ),
            "Throwing CARD would split your (.*), your best way to a knock": lambda o, p: (
                splits(o, p) and is_the_way(p)
            ),
            "CARD serves twice: it is in more than one combination": lambda o: (
                card(o) == b.thrown
                and any(each.is_named("Serves twice", [b.thrown]) for each in a.shapes())
            ),
            "Throwing CARD would split your (.*), and leave less deadwood that could meld": (
                lambda o, p: splits(o, p) and points_to_meld(a) > points_to_meld(b)
            ),
            "Then # unseen cards would go into a meld, instead of #": more(lambda m: m.meld_cards),
            "Then # unseen cards would let you knock, instead of #": more(
                lambda m: m.within(limit)
            ),
            "Then # unseen cards would give you gin, instead of #": more(lambda m: m.within(0)),
            "There (?:is|are) # unseen cards that would give you gin": lambda n: self.counts(
                n, a.within(0)
            ),
            "Your opponent took (.*), and may well want CARD": lambda cards, o: (
                card(o) == b.thrown
                and set() < self.listed(cards) == a.took & {c for pair in b.ways for c in pair}
            ),
            "CARD is safe: your opponent cannot hold the cards for a meld": lambda c: (
                card(c) == a.thrown and not a.ways
            ),
            "Your opponent has only # ways? to meld CARD, but # to meld CARD": lambda n, c, m, o: (
                (card(c), card(o), n, m) == (a.thrown, b.thrown, len(a.ways), len(b.ways)) and n < m
            ),
            "Your opponent threw (.*), and so is less likely to want CARD": lambda cards, c: (
                card(c) == a.thrown
                and 0 < len(a.ways) <= len(b.ways)
                and set() < self.listed(cards) <= {e for e in a.threw if is_related(e, a.thrown, 1)}
            ),
            "That earns a bonus of #, and cannot be undercut": lambda n: a.is_gin and n == a.bonus,
            "That wins the hand, since gin cannot be undercut": lambda: a.is_gin,
            "The other knock would leave you with #": lambda n: b.knocks and leaves(a.deadwood, n),
            "That leaves your opponent fewer cards to lay off": lambda: (
                min(layoffs(a)) < max(layoffs(b))
            ),
            "This is your last turn, and so your last chance to knock": lambda: is_last,
            f"You need only # more to win {game}": lambda n: n == self.need,
            "The risk of an undercut is only #%": lambda n: 1 < n == a.risk < 20,
            "The risk of an undercut is #%, but it is worth taking": lambda n: n == a.risk,
            "A knock would be undercut #% of the time": lambda n: n == b.risk > 10 and not is_last,
            "A knock would be undercut #% of the time, and a dead hand is no loss": lambda n: (
                n == b.risk > 10 and is_last
            ),
            "If you wait, you undercut your opponent #% of the time": lambda n: (
                n == a.chance(Ending.WIN_BY_UNDERCUT) and not is_last
            ),
            "(.*): about FIGURE either way, but a little higher this way": lambda what, n: (
                self.are_worth(what, n, n) and a.appraisal.win_chance > b.appraisal.win_chance
            ),
            "It is the weaker move, though the chance of winning is still FIGURE": lambda n: (
                n == comparison.other.game_win_percent >= comparison.better.game_win_percent
            ),
            "(.*): FIGURE if you knock, FIGURE if not": lambda what, n, m: (
                self.are_worth(what, n, m) and a.knocks and not b.knocks
            ),
            "(.*): FIGURE this way, FIGURE if you knock": lambda what, n, m: (
                self.are_worth(what, n, m) and b.knocks and not a.knocks
            ),
            "It is close, so either will do": lambda: is_close,
            "It is close, so you may knock or not": lambda: is_close and a.knocks != b.knocks,
            "It is close, so you may take it or leave it": lambda: (
                is_close and TAKE in (comparison.better.move, comparison.other.move)
            ),
            "(.*): FIGURE against FIGURE": lambda what, n, m: self.are_worth(what, n, m) and n > m,
            "That cost about COST points": self.costs,
            "The other move would cost about COST points": self.costs,
            "Knocking would cost about COST points": lambda n: self.costs(n) and b.knocks,
            "Not knocking would cost about COST points": lambda n: self.costs(n) and not b.knocks,
            "That cut your chance of winning from #% to #%": lambda n, m: self.are_worth(
                "Chance of winning" + f" {game}" * bool(rules.target), n, m
            ),
        }

    def are_melds(self, move, exhibit):
        """Return whether the exhibit shows a best arrangement of the cards kept.

        If its caption names a card to draw, the melds must instead make gin with that card.
        """
        melds = frozenset(map(words, exhibit.melds))
        if not (drawn := self.listed(exhibit.text)):
            return melds in laid_down(move.kept)
        used = frozenset().union(*melds)
        are_apart = all(map(is_meld, melds)) and sum(map(len, melds)) == len(used)
        is_gin = are_apart and not least_after_a_throw((move.kept | drawn) - used)
        return is_gin and drawn <= move.draws and drawn <= used <= move.kept | drawn

    def shows(self, row, move, cell):
        first, *more = cell
        figure = first.text.replace("\N{MINUS SIGN}", "-").split(" ")[0].rstrip("%")
        cards, number = words(first.cards), self.value_of(figure)

        def are(found):
            is_any = first.text == "Any card" and found == move.unseen
            return is_any or (cards, number) == (found, len(found))

        wins = Ending.WIN_BY_GIN, Ending.WIN_BY_KNOCK, Ending.WIN_BY_UNDERCUT
        return {
            "kept": lambda: self.are_melds(move, first),
            "combinations": lambda: move.has_a_draw and are_named(move.shapes(), cell),
            "way": lambda: (
                are_named(move.shapes(), cell)
                and any(
                    each.is_best_way([words(e.cards) for e in cell], self.public.knock_limit)
                    for each in move.shapes()
                )
            ),
            "deadwood": lambda: number == move.deadwood,
            "melds": lambda: move.has_a_draw and are(move.meld_cards),
            "knock": lambda: move.has_a_draw and are(move.within(self.public.knock_limit)),
            "gin": lambda: are(move.within(0)) and all(self.are_melds(move, each) for each in more),
            "ways": lambda: (
                number == len(move.ways)
                and {str(card) for each in more for card in each.cards}
                == move.took & {card for pair in move.ways for card in pair}
            ),
            "layoffs": lambda: any(are(move.fitting(m)) for m in laid_down(move.kept)),
            "undercut": lambda: number == move.risk,
            "goes-gin": lambda: number == move.chance(Ending.WIN_BY_GIN),
            "undercuts": lambda: number == move.chance(Ending.WIN_BY_UNDERCUT),
            "hand": lambda: number == move.chance(*wins),
            "figure": lambda: float(number) == move.figure(row.label, self.need),
        }[row.key]()


def falsehoods_in(comparison):
    return Reader(comparison).falsehoods()
