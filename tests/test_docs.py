"""The docs name only what exists, and their examples work."""

import re
from pathlib import Path

import pytest

from tests.site.running import pbpsite

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https:|/)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_the_files_that_it_names_exist(page):
    tops = "pbpsite|battles|characters|templates|static|tests|scripts"
    paths = re.findall(rf"`((?:{tops})/[a-z_/.-]+)[` ]", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    ("page", "command"), [("scenarios.md", ["scenario"]), ("rule-sets.md", ["rules", "--check"])]
)
def test_its_example_file_is_accepted(page, command, tmp_path):
    example = tmp_path / "example.toml"
    example.write_text(re.search(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1])
    done = pbpsite(tmp_path, *command, example)
    assert done.returncode == 0, done.stdout + done.stderr
