"""Fragments of text for fuzzing, which together reach every branch of the typed-hand parser."""

NOISE = [
    *"2791tTjqkKaAcdDhsx♥♠ ,-:.(')\n\r\0\ud800İß\u017f\u0301\ufdfa🂷",
    *("10", "9s", "7er", "1. ", " - ", ": ", " a ", " à ", " to ", " of ", " and ", " d'as"),
    *(" four ", " kings ", " quatre ", " carré ", " set ", " run ", " Jack", " pique ", " Buben"),
]
