#!/usr/bin/env python
from tabletwin.cli import main

if __name__ == "__main__":
    main()
