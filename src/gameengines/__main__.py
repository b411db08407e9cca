import sys

from gameengines.cli import main

sys.exit(main())
