"""The `graphgames` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command line, which handles Ctrl-C itself."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["graphgames", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
