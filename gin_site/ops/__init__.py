"""The management commands for hosting the site, and the code that they share."""
