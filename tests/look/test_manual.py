import re

import pytest

from pbpsite.site import manual


@pytest.mark.parametrize("name", manual.PAGES)
def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(client, db, name):
    response = client.get(f"/help/{name}/")
    assert response.status_code == 200
    for path, anchor in re.findall(r'href="(/help/\w+/)?#([^"]+)"', response.text):
        assert f'id="{anchor}"' in (client.get(path) if path else response).text


@pytest.mark.parametrize("name", ["hosting", "nothing"])
def test_only_the_users_pages_are_served(client, db, name):
    assert client.get(f"/help/{name}/").status_code == 404


def as_html(source):
    return "".join(html for html, _ in manual.from_markdown(source).blocks)


def test_a_link_between_pages_points_at_the_site():
    html = as_html("# T\n[undo](gms.md#undo), [hosting](hosting.md), [top](#t)")
    assert '<a href="/help/gms/#undo">undo</a>, hosting, <a href="#t">top</a>' in html


def test_headings_are_named_as_on_github():
    page = manual.from_markdown("# Title\n## Keep `kh`, drop: why?\n### Limits\n## Limits")
    assert page.title == "Title"
    assert [section.anchor for section in page.sections] == ["keep-kh-drop-why", "limits-1"]


def test_aligned_columns_need_no_inline_style():
    html = as_html("# T\n\n| a | b |\n|:-:|--:|\n| 1 | 2 |")
    assert "style=" not in html
    assert '<td class="num">2</td>' in html


def test_each_table_scrolls_by_itself(client, db):
    page = client.get("/help/limits/").text
    assert page.count('<div class="table-wrap" tabindex="0"><table>') == page.count("<table>") > 0
