"""What one visitor may ask of the server. docs/web.md states the same figures."""

TABLE_REQUEST, SIMULATOR_REQUEST, MESSAGE = 256_000, 1_000_000, 4_000  # bytes
NAME = 24  # characters

DAY = 86_400  # seconds
SHORTEST_CLOCK, USUAL_CLOCK, LONGEST_CLOCK = 1, 3 * DAY, 14 * DAY  # for a move

GAMES = 200_000
NEW_GAMES_AN_HOUR = 600  # from one address
LISTED_GAMES = 200  # in one question about whose turn it is

PAGES_OF_A_SEAT, WATCHERS = 8, 200
PAGES_OF_AN_ADDRESS = 1_000

# Seconds of processor time, so that a busy machine makes work slower but does not refuse it.
QUICK_SECONDS, BOT_SECONDS, JOB_SECONDS, COACH_SECONDS = 0.25, 5.0, 20.0, 60.0
REVIEW_SECONDS = 120.0  # several times what its counted work takes
WAIT_SECONDS = 300  # by the clock, for a job that neither works nor ends
QUICK_JOBS, LONG_JOBS = 32, 4  # running or waiting, for one address
