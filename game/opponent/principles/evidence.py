"""Gathers the facts behind a verdict. Only the coach needs them, so `sharp` never pays for this."""

from collections.abc import Callable

from game.engine.cards import ALL_CARDS, Cards
from game.engine.melds import arrange
from game.engine.moves import TAKE
from game.opponent.principles import facts
from game.opponent.principles.hard_rules import higher_lone_cards
from game.opponent.principles.judge import Judge
from game.opponent.principles.keys import Principle
from game.opponent.principles.masks import FITS, PAIRS, UP_TO, cards_in
from game.opponent.principles.playing import Plan
from game.opponent.principles.prospects import Prospects, prospects_of


def _melds(judge: Judge, plan: Plan) -> facts.Melds:
    before, after = arrange(judge.position.held).melds, arrange(Cards(plan.prospects.kept)).melds
    made = tuple(meld for meld in after if all(meld - old for old in before))
    broken = tuple(old for old in before if all(old - meld for meld in after))
    return facts.Melds(after, made, broken, plan.prospects.deadwood)


def _high_cards(judge: Judge, plan: Plan) -> facts.HighCards:
    prospects = plan.prospects
    lone = Cards(prospects.loose & ~prospects.paired)
    return facts.HighCards(plan.thrown, prospects.deadwood, lone, Cards.of(higher_lone_cards(plan)))


def _live_cards(judge: Judge, plan: Plan) -> facts.LiveCards:
    unseen, outs = judge.position.unseen, _with_any_card(plan).outs
    combinations = []
    for partners in sorted({out.partners for out in outs} - {0}):
        cards = Cards.of(out.card for out in outs if out.partners == partners)
        combinations.append(facts.Combination(Cards(partners), cards & unseen, cards - unseen))
    live = Cards.of(each.live for each in combinations)
    extending = (Cards.of(out.card for out in outs) & unseen) - live
    low = cards_in(plan.prospects.loose & UP_TO[9])
    pairs = [pair for card in low for pair in PAIRS[card.index]]
    two_away = sum(pair & unseen.mask == pair for pair in pairs)
    return facts.LiveCards(tuple(combinations), live, extending, _chance(judge, live), two_away)


def _taking(judge: Judge, plan: Plan) -> facts.Taking | None:
    position = judge.position
    if not judge.top:
        return None
    melds = arrange(Cards(judge.weigh(TAKE).plan.prospects.kept)).melds
    meld = next((meld for meld in melds if judge.top in meld), None)
    outs = prospects_of(position.held.mask, position.unseen.mask, judge.situation.limit).outs
    helps = Cards.of(out.card for out in outs)
    return facts.Taking(judge.top, meld, helps, _chance(judge, helps))


def _feeding(judge: Judge, plan: Plan) -> facts.Feeding | None:
    reading, thrown = judge.situation.reading, plan.thrown
    if not thrown:
        return None
    near = Cards.of(map(Cards, reading.pairs_for(thrown))) & Cards(reading.taken)
    for taken in cards_in(reading.taken):
        if any(FITS[meld] & thrown.mask for meld in reading.melds_with(taken)):
            near |= taken
    return facts.Feeding(thrown, near, reading.fits.get(thrown.mask, 0))


def _safety(judge: Judge, plan: Plan) -> facts.Safety | None:
    reading, thrown = judge.situation.reading, plan.thrown
    if not thrown:
        return None
    pairs = reading.pairs_for(thrown)
    unlikely = [pair for pair in pairs if reading.is_unlikely(pair, thrown)]
    refused = Cards.of(Cards(FITS[pair] & reading.refused) for pair in unlikely) - thrown
    partners, kept = Cards.of(map(Cards, PAIRS[thrown.index])), Cards(plan.prospects.kept)
    gone = (partners & Cards.of(judge.position.public.pile)) - kept
    return facts.Safety(thrown, len(pairs), len(unlikely), refused, gone, partners & kept)


def _knocking(judge: Judge, plan: Plan) -> facts.Knocking:
    situation, prospects = judge.situation, plan.prospects
    cards = Cards(prospects.knock_cards)
    turns = situation.reading.turns
    return facts.Knocking(prospects.deadwood, situation.limit, turns, cards, _chance(judge, cards))


def _undercut(judge: Judge, plan: Plan) -> facts.Undercut | None:
    reading, deadwood = judge.situation.reading, plan.prospects.deadwood
    if deadwood > judge.situation.limit:
        return None
    chance, bonus = judge.undercut_chance(deadwood), judge.position.public.rules.undercut_bonus
    return facts.Undercut(deadwood, chance, bonus, reading.turns, Cards(reading.taken))


def _gin(judge: Judge, plan: Plan) -> facts.Gin:
    live, bonus = Cards(plan.prospects.gin_cards), judge.position.public.rules.gin_bonus
    gone = Cards(_with_any_card(plan).gin_cards) - live
    nearer = Cards.of(out.card for out in plan.prospects.outs)
    return facts.Gin(not plan.prospects.deadwood, live, gone, _chance(judge, live), bonus, nearer)


def _score(judge: Judge, plan: Plan) -> facts.Score:
    return facts.Score(judge.situation.need, judge.situation.they_need)


def _with_any_card(plan: Plan) -> Prospects:
    """The prospects if the cards that are gone could still come."""
    kept = plan.prospects.kept
    return prospects_of(kept, ALL_CARDS.mask ^ kept, plan.situation.limit)


def _chance(judge: Judge, cards: Cards) -> float:
    return len(cards) / judge.situation.reading.unseen.bit_count()


EVIDENCE: dict[Principle, Callable[[Judge, Plan], facts.Facts | None]] = {
    Principle.MAKE_MELDS: _melds,
    Principle.SHED_HIGH_CARDS: _high_cards,
    Principle.KEEP_LIVE_CARDS: _live_cards,
    Principle.TAKE_ONLY_MELDS: _taking,
    Principle.DONT_FEED: _feeding,
    Principle.THROW_SAFE_CARDS: _safety,
    Principle.KNOCK_EARLY: _knocking,
    Principle.WAIT_FOR_UNDERCUT: _undercut,
    Principle.GO_FOR_GIN: _gin,
    Principle.PLAY_TO_THE_SCORE: _score,
}
