"""The one error that is about your data rather than your code."""


class DataError(ValueError):
    """A file, folder or class can't be used. The message names it, the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message alone, since the fault is not in the code."""
        return [f"{type(self).__name__}: {self}"]
