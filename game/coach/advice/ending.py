"""How two moves differ by the principles of ending a hand."""

from game.coach.advice import facts
from game.coach.advice.option import Option
from game.engine.moves import TAKE
from game.engine.rules import HAND_SIZE
from game.opponent.expert import Ending
from game.opponent.principles import facts as seen
from game.opponent.principles.keys import Principle

# An undercut, for either side, is no reason unless it is at least this likely.
_TELLING_CHANCE = 0.1
# With fewer cards than this for gin, a player who waits should not be told to hope for one.
_ENOUGH_GIN_CARDS = 2


def knock_early(move: Option, other: Option) -> facts.Fact | None:
    if other.knocks:
        return None
    if move.knocks:
        return facts.KnockWins(move.wins, other.wins) if move.wins > other.wins else None
    is_low_enough = move.deadwood <= move.position.public.knock_limit < other.deadwood
    if move.move == TAKE and (is_low_enough or move.by_principles.knocks):
        return facts.AllowsKnock(move.deadwood)
    if not (move.move.card and move.draws_again):
        return None
    ours, theirs = (
        len(each.facts(Principle.KNOCK_EARLY, seen.Knocking).knock_cards) for each in (move, other)
    )
    return facts.NearerKnock(ours, theirs) if ours > theirs else None


def wait_for_undercut(move: Option, other: Option) -> facts.Fact | None:
    if move.knocks or not other.knocks:
        return None
    risk, waiting = other.value.endings[Ending.LOSS_BY_UNDERCUT], move.value.endings
    undercut, gin = waiting[Ending.WIN_BY_UNDERCUT], waiting[Ending.WIN_BY_GIN]
    is_telling = risk + undercut >= _TELLING_CHANCE
    return facts.UndercutRisk(other.deadwood, risk, undercut, gin) if is_telling else None


def go_for_gin(move: Option, other: Option) -> facts.Fact | None:
    rules, is_big = move.position.public.rules, len(move.kept) > HAND_SIZE
    if move.by_principles.knocks and not move.deadwood:
        if other.knocks and not other.deadwood and not is_big:
            return None
        return facts.Gin(rules.big_gin_earns if is_big else rules.gin_bonus, is_big)
    if not move.draws_again or not (move.move.card or move.move == TAKE):
        return None
    ours, theirs = (each.facts(Principle.GO_FOR_GIN, seen.Gin).live for each in (move, other))
    if not other.knocks:
        return facts.NearerGin(ours, len(theirs)) if len(ours) > len(theirs) else None
    waiting = move.value.endings
    undercut, gin = waiting[Ending.WIN_BY_UNDERCUT], waiting[Ending.WIN_BY_GIN]
    if len(ours) < _ENOUGH_GIN_CARDS or gin < undercut:
        return None
    return facts.WaitForGin(other.deadwood, ours, undercut, gin)


def play_to_the_score(move: Option, other: Option) -> facts.Fact | None:
    if move.move == TAKE and move.by_principles.knocks and not move.knocks:
        return facts.AllowsKnock(move.deadwood)
    if other.knocks or not move.knocks or move.wins <= other.wins:
        return None
    need = move.facts(Principle.PLAY_TO_THE_SCORE, seen.Score).need
    return facts.EnoughToWin(need, move.wins, other.wins)
