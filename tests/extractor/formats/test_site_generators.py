"""Sites built by Hugo and MkDocs before and after linking. The output may differ only by the added links."""

import re
import shutil
import subprocess
import sys

import pytest

from extractor.formats import get_format

ADDED_LINK = re.compile(r'<a href="https://ja\.wikipedia\.org/[^"]+">(.*?)</a>', re.DOTALL)
COMMON_MARKDOWN = r"""
# フランス

ドイツの話。これは**ドイツ**です。「*ドイツ*」と`フランス`と[フランス](https://example.org/)と![フランス](a.png)。
Germany's "Germany" and France@example.org, https://example.org/フランス and www.example.org/フランス

| 国 |
|---|
| ドイツ |

> - ドイツ[^1]

[^1]: ドイツの注。

```text
{{ フランス

<?php フランス
```

$$
a
+ \text{フランス}
$$

式 \(\text{フランス}\) と $5、ドイツでは$6。

<div>

フランス

</div>

---

ドイツへ行く。

---
"""
HUGO_SITE = {
    "config.toml": 'disableKinds = ["taxonomy", "term", "RSS", "sitemap", "home", "section"]\n'
    "[markup.goldmark.renderer]\nunsafe = true\n",
    "layouts/_default/single.html": "<title>{{ .Title }}</title>{{ .Params.country }}{{ .Content }}",
    "layouts/shortcodes/box.html": '<div title="{{ .Get `title` }}">{{ .Inner }}</div>',
    "content/yaml.md": "---\n\ntitle: フランス\n---\n" + COMMON_MARKDOWN,
    "content/json.md": '{\n"title": "フランス",\n\n"country": "フランス"\n}\nドイツ\n',
    "content/page.html": '---\ntitle: フランス\n---\n<p>ドイツ{{< box title="フランス" >}}フランス{{< /box >}}</p>\n',
    "content/off.md": "---\nwikianchor: false\n---\nフランス\n",
    "content/toml.md": """+++
title = "フランス"
+++
## フランス {#a}

[フランス]({{< relref "yaml.md" >}})とドイツと[フランス][a]、{{< param "title" >}}とドイツ。

{{< highlight go >}}
x := "フランス"

y := `フランス`
{{< /highlight >}}

{{< figure src="a.png"
  caption="フランス" >}}

{{% box title=`フランス

フランス` %}}
フランス
{{% /box %}}

{{</* box フランス */>}}

用語
: ドイツ

[a]: {{< ref "json.md" >}}
""",
}
MKDOCS_SITE = {
    "mkdocs.yml": "site_name: a\nplugins: []\ntheme: {name: null, custom_dir: theme}\n"
    "validation: {links: {not_found: ignore}}\nmarkdown_extensions: [admonition, extra, smarty, wikilinks]\n",
    "theme/main.html": "<title>{{ page.title }}</title>{{ page.meta.country }}{{ page.content }}",
    "docs/index.md": "---\ntitle: フランス\n---\n" + COMMON_MARKDOWN,
    "docs/a b.md": """Title: フランス
Country: フランス

#フランス

!!! note "フランス"
    ドイツの話。

!!! example
    ```python
    print("フランス")

    print("フランス")
    ```

ドイツへ行く。
{: title="フランス" }

[フランス](a b.md)とドイツと![](img/フランス 1.png){ alt="フランス" }と[[France]]。

<div markdown="1">

ドイツ

</div>

<!-- wikianchor:off -->

フランス

<!-- wikianchor:on -->

*[仏]: フランス
""",
}


def build_site(directory, files, command):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(content)
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    return {page.relative_to(directory): page.read_text() for page in (directory / "public").rglob("*.html")}


@pytest.mark.parametrize(
    ("files", "command"),
    [
        pytest.param(
            HUGO_SITE, ["hugo"], id="hugo", marks=pytest.mark.skipif(not shutil.which("hugo"), reason="needs hugo")
        ),
        pytest.param(MKDOCS_SITE, [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", "public"], id="mkdocs"),
    ],
)
def test_the_built_site_gains_only_links(link_every_mention, tmp_path, files, command):
    linked_files = dict(files)
    for name in files:
        if name.startswith(("content/", "docs/")):
            input_format = get_format(tmp_path / name)
            linked_files[name] = link_every_mention(files[name], input_format).render(input_format)
    before = build_site(tmp_path / "before", files, command)
    after = build_site(tmp_path / "after", linked_files, command)
    assert {path: ADDED_LINK.sub(r"\1", page) for path, page in after.items()} == before
    labels = [re.sub("<.*?>", "", label) for label in ADDED_LINK.findall("".join(after.values()))]
    assert sorted(labels) == sorted(re.findall("ドイツ|Germany", "".join(files.values())))
