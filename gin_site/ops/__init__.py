"""Running the site. Internal. Each line imports only from the lines below it:

management/commands/   serve, migrate, backup, restore, daily, feedback, note, stats, runserver
stats/                 counting what is stored, and printing the counts
server, restoring      gunicorn; putting a backup in the site's place
upkeep, middleware     what a worker does in the background, and checks before a request
chores                 the daily round, and telling the owner what went wrong
expiry                 deleting old visitors and backups, unless the clock is in doubt
backups                writing and listing them
databases, secret      the site's own database and key, on either kind of database
postgresql, sqlite     what differs between the two kinds, under the same names
formats                which release a database is from; migrating it; copying its rows
sharing                the lock that keeps a restore from other servers on PostgreSQL
files, logbook         durable writes and locks; what the last chores left to know
"""

__all__: list[str] = []
