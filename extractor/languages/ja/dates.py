"""Japanese dates, numbers and units, which Wikipedia links often and other text should not."""

import re
from functools import lru_cache

_ERA = "紀元前|紀元|前|西暦|明治|大正|昭和|平成|令和"
_PERIOD = "年代|年度|年紀|千年紀|世紀|年|月|日|時|分|秒"
_UNIT = (
    "(?:平方|立方)?(?:ナノ|マイクロ|ミリ|センチ|キロ|メガ|ギガ|テラ|ヘクト)?"
    "(?:メートル|グラム|リットル|トン|ワット|ボルト|アンペア|ヘルツ|バイト|ビット|パスカル|カロリー|ベクレル|シーベルト)"
    "|ミリ|センチ|キロ|ヘクタール|エーカー|マイル|フィート|インチ|ヤード|ノット|ガロン|バレル|パーセント|ポイント"
    "|(?:米|アメリカ|US)?ドル|ユーロ|ポンド|ウォン|ルーブル|フラン|人民元|元|円|光年|海里|馬力|時間|週間|[かカヶ]月"
    "|[%度人個回倍歳件名位代号]|°[CF]?|[nμmckMGTh]?(?:m[23]?|g|[lLtWVAB]|Hz|Pa|Wh|bps|cal|Sv|Bq)(?:/[hs])?|ha|cc"
)
_NUMBER = r"\d[\d,.十百千万億兆]*+"
_PART = rf"(?:{_NUMBER}|[〇一二三四五六七八九十百千]++|元)(?:{_PERIOD})"
_QUANTITY = re.compile(
    rf"(?:{_ERA})?(?:{_PART})+(?:前半|後半|初頭|半ば|[末頃間前後])?|約?{_NUMBER} ?(?:{_UNIT})?|[月火水木金土日]曜日?"
)
_UNITS, _ERAS = re.compile(f"{_UNIT}|{_PERIOD}"), re.compile(_ERA)
_AFTER_NUMBER = re.compile(r"(?<=[\d十百千万億兆])|(?<=\d )")
_BEFORE_NUMBER = re.compile(r"[\d元一二三四五六七八九十]")


def is_date(phrase: str, text: str, start: int, end: int) -> bool:
    """Return whether `text[start:end]`, normalized to `phrase`, is a date or a number, or the unit or era of one."""
    pattern = _find_pattern(phrase)
    if pattern is _UNITS:
        return _AFTER_NUMBER.match(text, start) is not None
    if pattern is _ERAS:
        return _BEFORE_NUMBER.match(text, end) is not None
    return pattern is not None


@lru_cache(maxsize=1 << 16)
def _find_pattern(phrase: str) -> re.Pattern[str] | None:
    return next((pattern for pattern in (_QUANTITY, _UNITS, _ERAS) if pattern.fullmatch(phrase)), None)
