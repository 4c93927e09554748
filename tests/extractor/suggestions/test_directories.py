import json
from dataclasses import replace

from extractor import Extractor
from extractor.batch.discovery import PathFilter
from extractor.linking.options import LinkOptions
from extractor.site import SitePage
from extractor.site_tree import SiteLinker, read_site_directory
from extractor.suggestions.directories import split_directories
from extractor.suggestions.suggester import Suggester
from extractor.suggestions.targets import create_target_filter

FILES = {
    "mkdocs.yml": "site_name: Manual\n",
    "README.md": "東京駅の手引き。\n",
    "docs/tokyo.md": "# 東京駅\n\n東京駅は広い。\n",
    "docs/linked.md": "# 済み\n\n[駅](tokyo.md)、つまり東京駅へ行く。\n",
    "docs/trips/first.md": "# 旅\n\n東京駅へ行く。\n",
}


def test_pages_of_the_model_site_are_linked_to_each_other(toy_model, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    directory = read_site_directory(tmp_path)
    pages = [SitePage(page.title, page.path, page.url) for page in directory.pages]
    extractor = Extractor(replace(Extractor.load(toy_model).model, site=directory.site, pages=pages))

    [chunk] = split_directories([tmp_path], SiteLinker(extractor), PathFilter(), None)
    result = Suggester(extractor, LinkOptions(allow=frozenset(["東京駅"]))).suggest_links(chunk)

    [record] = [json.loads(line) for _, line in result.lines]
    assert (result.page_count, record["title"], record["path"]) == (3, "旅", "docs/trips/first.md")
    assert [(link["link_target"], link["url"]) for link in record["links"]] == [("東京駅", "/tokyo/")]
    for name in ["東京駅", "docs/tokyo.md", "/tokyo/"]:
        assert create_target_filter(extractor, LinkOptions(), [name], False).titles == {"東京駅"}
