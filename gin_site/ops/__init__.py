"""Running the site. Internal. Each line imports only from the lines below it:

management/commands/   serve, migrate, backup, restore, daily, feedback, note, stats, runserver
stats/                 counting what is stored, and printing the counts
server, restoring      gunicorn; the steps of a restore
upkeep, middleware     a server's background work; its check before a request
expiry, texts          believing the clock and clearing visitors; deleting messages and notes
backups                writing them, and deleting the old ones
databases, secret      the site's own database and key, on either kind of database
postgresql, sqlite     what differs between the two kinds, under the same names
formats                which release a database is from; migrating it; copying its rows
locks, logbook         who may use the site at once; what the last chores left to know
files                  durable writes
"""

__all__: list[str] = []
