"""What the clumsy player does, and what it expects to happen after each press."""

import time
from collections import Counter
from math import dist

from game.engine import deadwood
from game.engine.cards import Cards
from game.web.common.cards import card_name
from tests.browser.clumsy.ledger import (
    ANY_CARD,
    card_named,
    lifted_on,
    offer_of,
    offered,
    pile_for_discards,
)

PATIENCE_SECONDS = 30
# A second press within this time is part of a double tap, and must not make a move.
DOUBLE_TAP_MS = 300
# For this long after a press or its response, the page may treat another press in the same place as
# a double tap and ignore it.
MAYBE_DOUBLE_MS = 1200
SAME_PLACE_PX = 40
DRAG_PX = 24


def held_on(screen):
    return [card for card in screen["cards"] if card["place"] == "hand"]


def is_near(box, x, y, slack):
    is_across = box["left"] - slack <= x <= box["right"] + slack
    return is_across and box["top"] - slack <= y <= box["bottom"] + slack


class ClumsyPlayer:
    def __init__(self, device, ledger, rng, home, screens):
        """`screens` holds the two viewport sizes that the device is rotated between."""
        self.device, self.ledger, self.rng, self.home = device, ledger, rng, home
        self.screens = list(screens)
        self.counts = Counter()
        self.recent = []
        self.resting = None
        self.arranged = None
        self.screen = None

    def play(self, hands):
        self.device.resize(*self.screens[0])
        self.device.open(self.home)
        progress, since = None, time.monotonic()
        while self.ledger.hands_finished < hands:
            self.look()
            self.act()
            awaited = self.ledger.check()
            if progress != (progress := len(self.ledger.stored())):
                since = time.monotonic()
            is_stuck = time.monotonic() - since > PATIENCE_SECONDS * (1 if awaited else 4)
            assert not is_stuck, f"Nothing is stored. The screen last offered {awaited}."
        self.stop_resting()

    def look(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (screen := self.device.look()):
            assert time.monotonic() < deadline, "The page never loaded."
            time.sleep(0.05)
        self.screen = screen
        self.check_the_order()
        return screen

    # Deciding

    def act(self):
        rng, screen = self.rng, self.screen
        if screen["hasDialog"] or screen["turn"] is None:  # A stray press has left the table.
            return self.navigate(lambda: self.device.open(self.home))
        mishaps = {
            self.tap_anything: 10,
            self.drag_within_the_hand: 3,
            self.ask_for_a_hint: 2,
            self.toggle_resting_finger: 4 * self.device.has_touch,
            self.reload: 0.7,
            self.leave_and_go_back: 0.7,
            self.turn_the_screen: 0.7,
            self.play_on: 80,
        }
        (chosen,) = rng.choices(list(mishaps), list(mishaps.values()))
        self.counts[chosen.__name__] += 1
        print(chosen.__name__)
        return chosen()

    def play_on(self):
        screen, rng = self.screen, self.rng
        held = held_on(screen)
        if button := offered(screen, "Gin", "Go gin", "Next hand", "Play again", "Deal again"):
            return self.tap(button["box"], button["radius"])
        if pile_for_discards(screen):
            return self.throw(held)
        if (pile := offered(screen, "Take")) and screen["faceUp"] and len(held) == 10:
            cards = Cards.of(card_named(card["name"]) for card in held)
            if deadwood(cards | card_named(screen["faceUp"])) < deadwood(cards):
                return self.tap(pile["box"])
        if (control := offered(screen, "Draw", "Pass")) and (pile or rng.random() < 0.4):
            return self.tap(control["box"], control["radius"])
        return self.tap_anything() if rng.random() < 0.3 else time.sleep(rng.uniform(0.05, 0.4))

    def throw(self, held):
        screen, cards = self.screen, Cards.of(card_named(card["name"]) for card in held)
        throwable = [card_named(card["name"]) for card in held if card["tag"] != "taken"]
        if not throwable:
            return None
        name = card_name(min(throwable, key=lambda card: (deadwood(cards - card), -card.rank)))
        card, pile = next(each for each in held if each["name"] == name), pile_for_discards(screen)
        knock = offered(screen, "Knock")
        if lifted_on(screen) == name:
            return self.tap((knock or pile)["box"], (knock or pile)["radius"])
        if knock or self.rng.random() < 0.65:
            return self.tap_at(self.point_on_card(card))
        return self.drag(self.point_on_card(card), self.point_in(pile["box"], 0.5))

    def tap_anything(self):
        controls = [each for each in self.screen["controls"] if each["text"] != "Hint"]
        held = held_on(self.screen)
        if held and self.rng.random() < 0.4:
            self.tap_at(self.point_on_card(self.rng.choice(held)))
        elif controls:
            control = self.rng.choice(controls)
            self.tap(control["box"], control["radius"])

    def drag_within_the_hand(self):
        if len(held := held_on(self.screen)) > 1:
            self.drag(*map(self.point_on_card, self.rng.sample(held, 2)))

    def ask_for_a_hint(self):
        if hint := offered(self.screen, "Hint"):
            self.tap(hint["box"], hint["radius"])

    def toggle_resting_finger(self):
        if self.resting:
            return self.stop_resting()
        self.resting = [self.rng.uniform(2, length - 2) for length in self.screen["size"]]
        self.device.rest_finger(self.resting)
        self.look()
        time.sleep(0.8)  # The page ignores a finger that stays still while another finger taps.
        return self.tap_at(
            (self.screen["size"][0] - 1, self.screen["size"][1] / 2), may_double=False
        )

    def stop_resting(self):
        if self.resting:
            self.device.lift_finger(self.resting)
            self.resting = None

    def reload(self):
        self.navigate(self.device.reload)

    def leave_and_go_back(self):
        self.navigate(lambda: self.device.open(f"{self.home}/keys"))
        self.device.back()

    def navigate(self, go):
        self.stop_resting()
        self.ledger.leave_page()
        self.recent, self.arranged = [], None
        go()

    def turn_the_screen(self):
        self.screens.reverse()
        self.device.resize(*self.screens[0])
        time.sleep(0.3)

    # Aiming

    def point_in(self, box, rounding):
        """Return a random point in a box with rounded corners, biased towards its edges."""
        inset = 0.3 * rounding * min(box["width"], box["height"]) + 3

        def along(low, high):
            return low + inset + (high - low - 2 * inset) * self.rng.betavariate(0.5, 0.5)

        x, y = along(box["left"], box["right"]), along(box["top"], box["bottom"])
        width, height = self.screen["size"]
        return min(max(x, 1), width - 2), min(max(y, 1), height - 2)

    def point_on_card(self, card):
        """Return a random point on the part of the card that no other card covers."""
        over = self.screen["cards"][self.screen["cards"].index(card) + 1 :]
        for _ in range(30):
            point = self.point_in(card["box"], 0.08)
            if not any(is_near(each["box"], *point, slack=0) for each in over):
                break
        return point

    # Pressing

    def tap(self, box, rounding=0.08):
        self.tap_at(self.point_in(box, rounding))

    def tap_at(self, point, may_double=True):
        seconds = self.rng.choices([0.01, 0.15, 0.8], [80, 17, 3])[0]
        self.device.press([point], seconds)
        if is_double := may_double and self.rng.random() < 0.15:
            self.counts["double taps"] += 1
            time.sleep(self.rng.uniform(0.02, 0.2))
            self.device.press([point], 0.01)
        self.judge(is_double)

    def drag(self, start, end):
        self.counts["drags"] += 1
        middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        self.device.press([start, middle, end], self.rng.choices([0.05, 0.6, 3.5], [70, 27, 3])[0])
        self.judge()

    # Judging

    def judge(self, is_double=False):
        self.arranged = None
        seen = self.look()["presses"]
        starts = [index for index, each in enumerate(seen) if each["kind"] == "down"]
        was_certain = False
        for start in starts:
            down, up = seen[start], next(each for each in seen[start:] if each["kind"] == "up")
            is_second_half = was_certain and down["at"] - self.recent[-1]["at"] < DOUBLE_TAP_MS
            was_certain = not down["isInDoubt"] and not self.may_be_double(down)
            print(described(down), "to", described(up))  # pytest shows these after a failure.
            self.counts["presses"] += 1
            self.counts["presses during motion"] += down["isMoving"]
            if dist((down["x"], down["y"]), (up["x"], up["y"])) >= DRAG_PX:
                self.judge_drag(down, up, was_certain)
            elif not is_second_half:
                self.judge_tap(down, up, was_certain, is_alone=not is_double)
            self.recent = [*self.recent[-2:], up]

    def may_be_double(self, down):
        def is_same_place(earlier):
            point = {"left": earlier["x"], "right": earlier["x"]}
            point |= {"top": earlier["y"], "bottom": earlier["y"]}
            box = earlier["control"]["box"] if earlier.get("control") else point
            return is_near(box, down["x"], down["y"], SAME_PLACE_PX)

        return any(
            down["at"] - max(earlier["at"], down["redrawnAt"]) < MAYBE_DOUBLE_MS
            for earlier in filter(is_same_place, self.recent)
        )

    def judge_tap(self, down, up, is_certain, is_alone):
        card, control = down.get("card"), down.get("control")
        if down["hasDialog"] or down["turn"] != up["turn"]:
            return
        if card and card["place"] == "flying" and not down["isInDoubt"]:
            control = None
        elif card and card["place"] == "hand" and not down["isInDoubt"]:
            control = None
            if is_certain and is_alone:
                self.check_the_lift(down, card)
        nearby = [each for each in down["controls"] if is_near(each["box"], *_xy(down), DRAG_PX)]
        for each in nearby if down["isInDoubt"] else [control]:
            if offer := offer_of(each, down, lifted_on(down)):
                self.ledger.note(down["turn"], offer._replace(is_certain=is_certain))
            elif is_certain and is_alone and each and each["id"] == "stock":
                self.check_for_a_reason(down)

    def judge_drag(self, down, up, is_certain):
        card, pile = down.get("card"), pile_for_discards(up)
        is_held = card and card["place"] == "hand"
        if not (is_held or down["isInDoubt"]):
            # A press that slides within a button still presses it.
            return self.judge_tap(down, up, is_certain=False, is_alone=False)
        if pile and is_near(pile["box"], *_xy(up), slack=pile["box"]["width"] / 2):
            thrown = ANY_CARD if down["isInDoubt"] else card["tag"] != "taken" and card["name"]
            is_certain = is_certain and is_near(pile["box"], *_xy(up), slack=0)
            if offer := offer_of(pile, up, thrown):
                self.ledger.note(up["turn"], offer._replace(is_certain=is_certain))
        elif is_certain:
            order = [each["name"] for each in held_on(self.screen)]
            if (
                order != [each["name"] for each in held_on(up)]
                and up["turn"] == self.screen["turn"]
            ):
                self.arranged = order
        return None

    def check_the_lift(self, down, card):
        after = self.screen
        if not pile_for_discards(down) or card["tag"] == "taken":
            return self.check_for_a_reason(down)
        fair = (card["name"], None) if card["isLifted"] else (card["name"],)
        assert lifted_on(after) in fair, f"A press on {card['name']} lifted {lifted_on(after)}."
        return None

    def check_for_a_reason(self, down):
        is_at_rest = offered(down, "Take", "Discard", "Play on") and not down["isMoving"]
        if is_at_rest and self.screen["turn"] == down["turn"]:
            assert self.screen["hasMessage"], f"A press at {_xy(down)} was met with silence."

    def check_the_order(self):
        """Assert that no response has undone the player's last drag within the hand."""
        now = [card["name"] for card in held_on(self.screen)]
        if self.arranged and not self.screen["presses"] and len(set(now) - set(self.arranged)) < 2:
            kept = [name for name in self.arranged if name in now]
            assert [name for name in now if name in kept] == kept, "A dragged card went back."


def _xy(press):
    return press["x"], press["y"]


def described(press):
    card, control = press.get("card"), press.get("control")
    parts = {
        "ms": round(press["at"]),
        "turn": press["turn"] and press["turn"] % 1000,
        "at": tuple(map(round, _xy(press))),
        "card": card and f"{card['place']} {card['name']}",
        "control": control and control["text"] + " (not offered)" * (not control["isOffered"]),
        "lifted": lifted_on(press),
        "moving": press["isMoving"],
        "in doubt": press["isInDoubt"],
    }
    return {name: value for name, value in parts.items() if value}
