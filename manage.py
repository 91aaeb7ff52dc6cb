#!/usr/bin/env python3
"""`python manage.py X` in a checkout is `armybuilder X` once installed."""

from armybuilder.cli import main

if __name__ == "__main__":
    main()
