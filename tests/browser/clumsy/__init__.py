"""A clumsy, impatient player, who knows only the screen's coordinates and what is drawn there."""
