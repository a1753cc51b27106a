"""The command, as `python -m osmosis_widget`."""

from .command.main import main

if __name__ == "__main__":
    main()
