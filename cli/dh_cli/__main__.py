"""The entry point of the `dhlog` process."""

import gc
import sys


def main() -> None:
    """Runs the command line, and exits with its status."""
    # Collecting while classes are built, and again at exit, is a sixth of a one-line command's time.
    gc.disable()
    from dh_cli.main import run_process

    gc.freeze()
    gc.enable()
    status = run_process()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
