"""Rate limits, protection against forms that are submitted twice, and notices on refused forms."""
