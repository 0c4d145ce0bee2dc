"""The `sim` command, which the package installs."""

import signal
import sys

from . import _native


def main() -> int:
    # The command has its own answer to Ctrl-C, and Python's would add a traceback to it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
