"""A finished hand that is shared as a link, which anyone can step through or play."""
