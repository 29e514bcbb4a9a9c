"""Anonymous messages to the owner. This app knows nothing of games or sessions."""
