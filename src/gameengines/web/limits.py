"""What one visitor may ask of the server. docs/web.md states the same figures."""

TABLE_REQUEST, SIMULATOR_REQUEST, MESSAGE = 256_000, 1_000_000, 4_000  # bytes
NAME = 24  # characters

GAMES = 20_000
NEW_GAMES_AN_HOUR = 600  # from one address
FINISHED_DAYS, UNFINISHED_DAYS = 30, 180  # since a game was last played or opened
LISTED_GAMES = 200  # in one question about whose turn it is

PAGES_OF_A_SEAT, WATCHERS = 8, 200
PAGES_OF_AN_ADDRESS = 1_000

# Seconds of processor time, so that a busy machine makes work slower but does not refuse it.
QUICK_SECONDS, BOT_SECONDS, JOB_SECONDS, COACH_SECONDS = 0.25, 5.0, 20.0, 60.0
WAIT_SECONDS = 180  # by the clock, for a job that neither works nor ends
QUICK_JOBS, LONG_JOBS = 32, 4  # running or waiting, for one address
