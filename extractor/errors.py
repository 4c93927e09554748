"""The one exception that users are meant to see."""


class WikianchorError(Exception):
    """Bad input or set-up. The message names the cause and, where there is one, the fix."""
