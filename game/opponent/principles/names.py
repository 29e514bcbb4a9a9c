"""The keys of the principles. They appear in HTML and in URLs, so they must never change."""

from enum import StrEnum


class Principle(StrEnum):
    MAKE_MELDS = "make-melds"
    SHED_HIGH_CARDS = "shed-high-cards"
    KEEP_LIVE_CARDS = "keep-live-cards"
    TAKE_ONLY_MELDS = "take-only-melds"
    DONT_FEED = "dont-feed"
    THROW_SAFE_CARDS = "throw-safe-cards"
    KNOCK_EARLY = "knock-early"
    WAIT_FOR_UNDERCUT = "wait-for-undercut"
    GO_FOR_GIN = "go-for-gin"
    PLAY_TO_THE_SCORE = "play-to-the-score"
