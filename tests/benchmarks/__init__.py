from gin_site.environment import use_one_thread_for_numpy

# Limit NumPy to one thread, as the server does. This must happen before any benchmark imports it.
use_one_thread_for_numpy()
