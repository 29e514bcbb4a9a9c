from gin_site.environment import use_one_thread_for_numpy

# As on the site. It is done here, since any benchmark's first import may load NumPy.
use_one_thread_for_numpy()
