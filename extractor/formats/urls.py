"""Percent-encoding of the URLs that are written into markup."""

import re
from urllib.parse import quote

# These would end the destination, or start a template tag, maths or a table cell. A glossary URL can have any of them.
_UNSAFE = re.compile(r"""[\s\x00-\x1f"'()<>\[\]{}\\`|^$*]|%(?![0-9A-Fa-f]{2})""")


def quote_url(url: str) -> str:
    """Return an equivalent of `url` that is inert in HTML, Markdown and template languages."""
    return _UNSAFE.sub(lambda match: quote(match[0], safe=""), url)
