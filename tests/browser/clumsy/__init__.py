"""A simulated clumsy, impatient player, who acts only on what is drawn at screen coordinates."""
