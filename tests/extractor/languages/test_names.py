import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.languages.ja.names import AntecedentKind, find_antecedents


def find_marked_antecedents(marked):
    """Return each name's antecedent. Names are in braces, with an optional `:title`."""
    text, names = "", []
    for index, part in enumerate(marked.replace("}", "{").split("{")):
        if index % 2:
            part, _, title = part.partition(":")
            names.append((len(text), len(text) + len(part), title or None))
        text += part
    return [item and (text[item.start : item.end], item.index, item.kind) for item in find_antecedents(text, names)]


@pytest.mark.parametrize(
    ("marked", "expected", "index", "kind"),
    [
        ("{東京}から{東京}へ", "東京", 0, AntecedentKind.SAME_TEXT),
        ("{米国:アメリカ合衆国}と{アメリカ:アメリカ合衆国}", "米国", 0, AntecedentKind.SAME_TARGET),
        ("{鈴木宗男}が来た。{鈴木:鈴木一朗}氏は", "鈴木宗男", 0, AntecedentKind.SHORT_FORM),
        ("鈴木宗男衆院議員が来た。{鈴木:鈴木一朗}氏は", "鈴木宗男", None, AntecedentKind.SHORT_FORM),
        ("鈴木宗男が来た。{鈴木氏:鈴木氏}は", "鈴木宗男", None, AntecedentKind.SHORT_FORM),
        ("鈴木宗男が来た。{鈴木}は語った。{鈴木}は", "鈴木宗男", None, AntecedentKind.SHORT_FORM),
        ("{鈴木}宗男が来た。{鈴木}氏は", "鈴木宗男", None, AntecedentKind.SHORT_FORM),
        ("鈴木　宗男が来た。{鈴木}氏は", "鈴木　宗男", None, AntecedentKind.SHORT_FORM),
        ("鈴木宗男と鈴木一郎が来た。{鈴木}氏は", "鈴木一郎", None, AntecedentKind.SHORT_FORM),
        ("鈴木宗男が来た。" + "。" * 5000 + "{鈴木}は", "鈴木宗男", None, AntecedentKind.SHORT_FORM),
        ("菅直人首相が来た。{菅}首相は", "菅直人", None, AntecedentKind.SHORT_FORM),
        ("千葉景子法相が来た。{千葉:千葉県}氏は", "千葉景子", None, AntecedentKind.SHORT_FORM),
        ("{ジョージ・W・ブッシュ}が来た。{ブッシュ大統領}は", "ジョージ・W・ブッシュ", 0, AntecedentKind.SHORT_FORM),
        ("ムンタダル・ザイディ記者が来た。{ザイディ}は", "ムンタダル・ザイディ", None, AntecedentKind.SHORT_FORM),
        ("{トヨタ自動車}は。{トヨタ}は", "トヨタ自動車", 0, AntecedentKind.SHORT_FORM),
        ("{株式会社東芝}は。{東芝}は", "株式会社東芝", 0, AntecedentKind.SHORT_FORM),
        ("{厚生労働省}は。{厚労省}は", "厚生労働省", 0, AntecedentKind.ABBREVIATION),
        ("{厚生労働省:厚生労働省}は。{厚労省:厚労省}は", "厚生労働省", 0, AntecedentKind.ABBREVIATION),
        ("{厚生労働省}は。{厚労省}は。{厚労省}は", "厚生労働省", 0, AntecedentKind.SAME_TEXT),
        ("{安全保障理事会}は。{安保理}は", "安全保障理事会", 0, AntecedentKind.ABBREVIATION),
        ("{日本銀行}は。{日銀}は", "日本銀行", 0, AntecedentKind.ABBREVIATION),
        ("{東京地方裁判所}は。{東京地裁}は", "東京地方裁判所", 0, AntecedentKind.ABBREVIATION),
        ("{世界保健機関}（{WHO}）は", "世界保健機関", 0, AntecedentKind.ABBREVIATION),
        ("{WHO}({世界保健機関})は", "WHO", 0, AntecedentKind.ABBREVIATION),
        ("{日本放送協会}（以下「{協会}」）は", "日本放送協会", 0, AntecedentKind.ABBREVIATION),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_last_name_has_an_antecedent(marked, expected, index, kind):
    assert find_marked_antecedents(marked)[-1] == (expected, index, kind)


@pytest.mark.parametrize(
    "marked",
    [
        "{東京大学}は{東京}にある",
        "{石川県}の{石川}氏",
        "鈴木商店の{鈴木}氏",
        "{鈴木}氏と{鈴木宗男}",
        "{鈴木宗男}と{鈴木一郎}",
        "鈴木宗男と{鈴木}一郎",
        "田中角栄と{中}氏",
        "アメリカ・ニューヨークで。{ニューヨーク}は",
        "{東北大学:東北大学}と{東大:東京大学}",
        "{国際会議:国際会議}と{国会:国会}",
        "{日本陸軍}と{日本軍}",
        "{東南アジア}と{東アジア}",
        "{イギリス連邦}と{イギリス}",
        "{シリウス・ナイル暦}と{シナイ}",
        "キング・オブ・ロックンロールの{ロックンロール}",
        "{バグダード}({イラク})",
        "{鈴木宗男}({NHK})",
        "{鈴木宗男}と{鈴木:鈴木一朗}氏。{イチロー:鈴木一朗}は",
        "千葉景子法相が来た。{千葉:千葉県}県は",
        "鈴木宗男が来た。{鈴木}商店は",
    ],
)
def test_the_last_name_has_no_antecedent(marked):
    assert find_marked_antecedents(marked)[-1] is None


@given(
    st.lists(
        st.sampled_from(["鈴木", "宗男", "氏", "・", "ブッシュ", "（", "）", "WHO", "厚生労働省", "厚労省", " ", "㍿"])
    )
)
def test_antecedents_precede_their_names(parts):
    names, text = [], ""
    for part in parts:
        names.append((len(text), len(text) + len(part), None))
        text += part
    for index, antecedent in enumerate(find_antecedents(text, names)):
        if antecedent:
            assert 0 <= antecedent.start < antecedent.end <= names[index][0]
            assert antecedent.index is None or antecedent.index < index


def test_import_does_not_load_numba_or_sudachi():
    code = "import sys, extractor.languages.ja.names; print({'numpy', 'numba', 'sudachipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
