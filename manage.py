#!/usr/bin/env python
"""The `pbpsite` command, for use inside a checkout."""

import sys

from pbpsite.cli import main

if __name__ == "__main__":
    sys.exit(main())
