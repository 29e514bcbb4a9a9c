"""The named principles of good play, and the features by which the `sharp` level applies them."""
