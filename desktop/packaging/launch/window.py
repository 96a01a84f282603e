"""The frozen `upcard-desktop`."""

import sys

from upcard_desktop.app import main

sys.exit(main())
