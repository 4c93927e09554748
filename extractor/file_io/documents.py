"""Decodes a document and keeps its bytes, so that it can be edited without re-encoding."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.file_io.reading import BYTE_ORDER_MARK, get_display_name, open_binary

MAX_FILE_SIZE = 100_000_000  # bytes
CHARSET_SCAN_SIZE = 65_536  # bytes searched for an HTML charset declaration
# WHATWG encodings that the Python codec of the same name does not cover.
CODEC_BY_CHARSET = {
    "Shift_JIS": "cp932",
    "EUC-JP": "euc_jis_2004",
    "ISO-2022-JP": "iso2022_jp_ext",
    "EUC-KR": "cp949",
    "GBK": "gb18030",
    "Big5": "big5hkscs",
    "ISO-8859-8-I": "iso8859_8",
    "windows-874": "cp874",
    "x-mac-cyrillic": "mac_cyrillic",
    "replacement": "ascii",
}
ISO_2022_JP_ESCAPES = ("\x1b$B", "\x1b$@")


@dataclass(frozen=True, slots=True)
class DecodedFile:
    name: str
    data: bytes
    encoding: str  # a codec that neither strips nor adds a byte order mark
    byte_order_mark: str  # empty if `data` has none
    text: str  # without the byte order mark


def read_decoded_file(path: Path, encoding: str | None, *, is_html: bool = False) -> DecodedFile:
    """Read a file or standard input. If `encoding` is None, it is the HTML's declared charset, or else UTF-8."""
    name = get_display_name(path)
    with open_binary(path) as stream:
        data = stream.read(MAX_FILE_SIZE + 1)
    if len(data) > MAX_FILE_SIZE:
        raise WikianchorError(f"{name} exceeds the limit of {MAX_FILE_SIZE:,} bytes per document. Split it.")
    return decode_file(data, name, encoding, is_html=is_html)


def decode_file(data: bytes, name: str, encoding: str | None, *, is_html: bool = False) -> DecodedFile:
    charset = _find_html_charset(data) if is_html and not encoding else None
    codec = _select_codec(CODEC_BY_CHARSET.get(charset, charset) if charset else encoding or "utf-8", data)
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        expected = f"{charset} text, as it declares" if charset else f"{codec} text"
        raise WikianchorError(
            f"{name} is not {expected} (byte {getattr(error, 'start', 0):,}). "
            "Pass its encoding with --encoding (cp932 for Shift_JIS)."
        ) from error
    if "\0" in text:
        raise WikianchorError(f"{name} contains NUL characters. If it is text, pass its --encoding, such as utf-16.")
    if any(escape in text for escape in ISO_2022_JP_ESCAPES):  # 7-bit data, which other codecs accept
        raise WikianchorError(f"{name} is ISO-2022-JP text, not {codec}. Pass --encoding iso-2022-jp.")
    byte_order_mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    return DecodedFile(name, data, codec, byte_order_mark, text.removeprefix(byte_order_mark))


def _find_html_charset(data: bytes) -> str | None:
    """Return the encoding named by a byte order mark, a <meta> element or an XML declaration."""
    import turbohtml

    document = turbohtml.parse(data[:CHARSET_SCAN_SIZE], positions=False)
    is_default = document.encoding_confidence == "tentative" and document.encoding in ("windows-1252", "UTF-8")
    return None if is_default else document.encoding


def _select_codec(encoding: str, data: bytes) -> str:
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-be" if data.startswith(BYTE_ORDER_MARK.encode(f"{codec}-be")) else f"{codec}-le"
    return codec
