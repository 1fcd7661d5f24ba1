"""The one error that is about your data rather than your code."""

import errno

from helpers.language import say, to_say

REASONS = {
    errno.ENOENT: to_say("No such file or directory"),
    errno.EACCES: to_say("Permission denied"),
    errno.EPERM: to_say("Operation not permitted"),
    errno.ENOSPC: to_say("No space left on device"),
    errno.EROFS: to_say("Read-only file system"),
    errno.ENOTDIR: to_say("Not a directory"),
    errno.EISDIR: to_say("Is a directory"),
    errno.EEXIST: to_say("File exists"),
    errno.ENAMETOOLONG: to_say("File name too long"),
    errno.ELOOP: to_say("Too many levels of symbolic links"),
    errno.EINVAL: to_say("Invalid argument"),
    errno.EIO: to_say("Input/output error"),
}


class DataError(ValueError):
    """A file, folder or class can't be used. The message names it, the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message alone, since the fault is not in the code."""
        return [f"{type(self).__name__}: {self}"]


def reason_of(error: OSError) -> str:
    """Why the system refused: a common cause in the present language, any other in its own words.

    >>> reason_of(OSError(errno.ENOSPC, "Plus de place"))
    'No space left on device'
    """
    return say(REASONS[error.errno]) if error.errno in REASONS else error.strerror or str(error)
