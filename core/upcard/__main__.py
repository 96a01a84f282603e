"""`python -m upcard` is the `upcard` command."""

import sys

from upcard.cli import main

if __name__ == "__main__":
    sys.exit(main())
