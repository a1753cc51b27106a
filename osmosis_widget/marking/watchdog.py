"""Runs the command in its arguments, and stops it when its own standard input closes.

That input closes however the marking process ends, even if it is killed. This is a process of its
own, because an entry that is stuck in one long calculation would keep a thread from running.
"""

import os
import signal
import subprocess
import sys
import threading


def stop(entry: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        entry.kill()
    else:
        # The group that this process leads includes any process that the entry has started.
        os.killpg(os.getpid(), signal.SIGKILL)


def stop_when_input_closes(entry: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    stop(entry)


def main() -> None:
    entry = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    threading.Thread(target=stop_when_input_closes, args=[entry], daemon=True).start()
    entry.wait()
    stop(entry)


if __name__ == "__main__":
    main()
