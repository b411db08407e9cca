"""The Celestial Gaze simulator by itself. `gameengines serve` has it too, beside the table."""

import argparse

from gameengines import GameError
from gameengines.web.serving import serve

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    try:
        serve(parser.parse_args().port, database=None)
    except GameError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        pass
