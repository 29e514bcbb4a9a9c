"""Anonymous messages to the site's owner. This app knows nothing of games or sessions."""
