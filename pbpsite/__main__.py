"""`python -m pbpsite`."""

import sys

from pbpsite.cli import main

if __name__ == "__main__":
    sys.exit(main())
