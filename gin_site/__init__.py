"""The Django project: its settings, site-wide pages and the commands for hosting it."""
