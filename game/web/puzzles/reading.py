"""The question of "Read the hand": what the computer collects, or which throw is safe."""

from django.utils.translation import gettext as _

from game.coach.facts import partners_of, ways_to_meld
from game.coach.hand_reading import Collecting, SafeThrow
from game.engine.cards import Card, Cards
from game.engine.melds import arrange, is_set
from game.store.snapshot import COMPUTER
from game.web.common.cards import the_card, the_cards, the_subject
from game.web.common.hands import face_up_hand
from game.web.exercises.cards import CardsQuestion, Solution, Spread, ungrouped


def questions(puzzle: Collecting | SafeThrow) -> list[CardsQuestion]:
    public = puzzle.positions[-1].public
    yours = Spread(_("Your hand"), face_up_hand(arrange(puzzle.held)))
    ask = _collecting(puzzle, yours) if isinstance(puzzle, Collecting) else _safe(puzzle, yours)
    clues = [
        (_("Computer took"), list(public.seen_in_hand(COMPUTER))),
        (_("In the pile"), ungrouped(Cards.of(public.pile)).groups[0].cards),
    ]
    return [ask._replace(clues=clues)]


def _collecting(puzzle: Collecting, yours: Spread) -> CardsQuestion:
    taken, position = puzzle.taken, puzzle.positions[-1]
    assert taken

    def error_in(lifted: Cards) -> str:
        if wrong := lifted - puzzle.answer:
            return why_not(min(wrong)) % {"Card": the_subject(min(wrong)), "card": the_card(taken)}
        return _("Those are right, but there is more to lift.") if puzzle.answer - lifted else ""

    def why_not(card: Card) -> str:
        if card in position.held:
            return _("%(Card)s is in your own hand.")
        if card in position.public.pile:
            return _("%(Card)s is in the pile.")
        return _("%(Card)s could meld %(card)s only with a card from your hand or the pile.")

    names = {"card": the_card(taken)}
    prompt = _("The computer took %(card)s to meld it. Tap every card that could be in that meld.")
    if is_set(puzzle.answer | taken):
        moral = _(
            "The computer is collecting that rank. Any run with %(card)s needs a card from your "
            "hand or the pile."
        )
    else:
        moral = _(
            "The computer is collecting a run in that suit. Any set with %(card)s needs a card "
            "from your hand or the pile."
        )
    choices = Spread(_("Choose from these"), ungrouped(partners_of(taken)))
    solution = Solution(moral % names, [_answer(puzzle), _theirs(puzzle), yours])
    return CardsQuestion(prompt % names, choices, error_in, solution, [yours])


def _safe(puzzle: SafeThrow, yours: Spread) -> CardsQuestion:
    position = puzzle.positions[-1]

    def error_in(lifted: Cards) -> str:
        if not (wrong := lifted - puzzle.answer):
            return "" if lifted else _("Tap one card.")
        # A pair with a card that the computer was seen to take is the likelier one.
        pair = min(ways_to_meld(min(wrong), position), key=lambda each: len(each & position.unseen))
        names = {"cards": the_cards(pair), "card": the_card(min(wrong))}
        return _("The computer may hold %(cards)s, and could then meld %(card)s.") % names

    prompt = _("Only one of your loose cards is sure to make no meld for the computer. Tap it.")
    moral = _("%(Card)s is safe. Any way to meld it needs a card from your hand or the pile.")
    moral %= {"Card": the_subject(min(puzzle.answer))}
    solution = Solution(moral, [_answer(puzzle), _theirs(puzzle), yours])
    return CardsQuestion(prompt, yours, error_in, solution)


def _answer(puzzle: Collecting | SafeThrow) -> Spread:
    return Spread(_("The answer"), ungrouped(puzzle.answer))


def _theirs(puzzle: Collecting | SafeThrow) -> Spread:
    return Spread(_("What the computer really holds"), face_up_hand(arrange(puzzle.theirs)))
