"""A table for every game in the catalog. This is `gameengines serve`, and takes the same flags."""

import sys

from gameengines.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
