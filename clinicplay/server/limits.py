"""How many pages this computer can hold open."""

import contextlib
import sys

# Two tabs for each of 60 pupils, such as a lesson and a seat at a table, and some for pages that are being reloaded.
MOST_PAGES = 130
# What Jupyter Server asks for. A Mac's terminal allows 256 until asked.
OPEN_FILES_WANTED = 4096
# On Windows, the event loop can watch no more sockets than this.
WINDOWS_SOCKETS = 512
# A page's lines to its kernel take 13, and a browser fetches scripts over 6 more.
FILES_FOR_A_PAGE = 19
FILES_FOR_THE_SERVER = 40


def raise_open_files_limit() -> int:
    """Asks the system to allow more open files, and returns how many it does."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return OPEN_FILES_WANTED
    wanted = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(OPEN_FILES_WANTED, hard)
    if soft < wanted:
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def places_for(open_files: int) -> int:
    return max(1, min(MOST_PAGES, (open_files - FILES_FOR_THE_SERVER) // FILES_FOR_A_PAGE))
