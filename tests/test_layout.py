"""A folder's listing should explain it, and the code should be plain Django."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from pbpsite.rules import systems

ROOT = Path(__file__).parent.parent
SOURCE = [
    path.relative_to(ROOT)
    for top in ("pbpsite", "battles", "characters")
    for path in sorted((ROOT / top).rglob("*.py"))
    if path.parent.name != "migrations"
]
PURE = ("pbpsite/rules", "pbpsite/dice", "pbpsite/posts")
WEB = [path for path in SOURCE if not any(map(path.is_relative_to, PURE))]
WRITES = {
    "create",
    "create_user",
    "get_or_create",
    "update_or_create",
    "bulk_create",
    "bulk_update",
    "redraw",
}
# With a positional argument, these belong to a dict, an image, a cache or a service, and not to the ORM.
WRITES_BY_KEYWORD = {"save", "update", "delete"}
WRITING_SQL = re.compile(r"\b(INSERT INTO|UPDATE \S+ SET|DELETE FROM)\b")
HTML = re.compile(r"</[a-z]+>|<(br|img|input|div|span|table|a)\b")
DOCUMENTED = {"_meta", "_base_manager", "_asdict", "_fields", "_replace", "_exit"}


@cache
def nodes(path):
    return list(ast.walk(ast.parse((ROOT / path).read_text())))


def strings(some):
    return [node for node in some if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def writes(some):
    services = {
        alias.asname or alias.name
        for node in some
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if "services" in f"{node.module}.{alias.name}"
    }
    calls = [
        node
        for node in some
        if isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and (node.func.attr in WRITES or (node.func.attr in WRITES_BY_KEYWORD and not node.args))
        and ast.unparse(node.func.value) not in services
    ]
    return calls + [node for node in strings(some) if WRITING_SQL.search(node.value)]


def test_no_package_has_more_than_ten_loose_modules():
    modules = Counter(str(path.parent) for path in SOURCE if path.name != "__init__.py")
    assert modules["pbpsite/rules"]
    assert {package: count for package, count in modules.items() if count > 10} == {}


@pytest.mark.parametrize(
    "line",
    [
        "seat.save()",
        "rows.update(read=True)",
        "rows.all().delete()",
        "Roll.objects.create()",
        "'DELETE FROM a'",
    ],
)
def test_a_write_is_recognised(line):
    assert writes(list(ast.walk(ast.parse(line))))


def test_only_services_write():
    others = [path for path in WEB if not {"services", "models"} & {*path.with_suffix("").parts}]
    assert Path("battles/views/lobby.py") in others
    assert [f"{path}:{node.lineno}" for path in others for node in writes(nodes(path))] == []


def test_markup_lives_in_templates():
    found = {str(path) for path in WEB for node in strings(nodes(path)) if HTML.search(node.value)}
    assert found == set()


def written_by_hand(template):
    """A control with no name is never sent, such as a box of text to copy."""
    controls = re.findall(r"<(?:input|select|textarea)\b[^>]*>", template)
    return [each for each in controls if " name=" in each and 'type="hidden"' not in each]


def test_a_control_written_by_hand_is_recognised():
    assert len(written_by_hand('<select name="a"><input type="checkbox"\n name="b"><input readonly>')) == 2


def test_forms_are_drawn_through_crispy():
    pages = [
        path for path in (ROOT / "templates").rglob("*.html") if "pbp" not in path.parts[len(ROOT.parts) :]
    ]
    assert [each for path in pages for each in written_by_hand(path.read_text())] == []
    another_way = re.compile(r"\.as_(p|div|ul|table|field_group|widget)\b|{{ \w*form }}")
    assert [path for path in pages if another_way.search(path.read_text())] == []


def test_no_library_is_used_through_a_private_attribute():
    ours = {node.name for path in SOURCE for node in nodes(path) if isinstance(node, ast.FunctionDef)}
    private = [
        f"{path}:{node.lineno}"
        for path in SOURCE
        for node in nodes(path)
        if isinstance(node, ast.Attribute)
        and re.match("_[a-z]", node.attr)
        and node.attr not in ours
        and node.attr not in DOCUMENTED
        and ast.unparse(node.value) != "self"
    ]
    assert private == []


def test_django_is_used_through_what_it_documents():
    """Of the modules that hold much that is undocumented, only these names are taken."""
    risky = re.compile(
        r"django\.(db\.(migrations|backends|models\.sql)|utils\.(crypto|datastructures|http|text))"
    )
    taken = {
        alias.name
        for path in WEB
        for node in nodes(path)
        if isinstance(node, ast.ImportFrom) and risky.match(node.module)
        for alias in node.names
    }
    documented = {"content_disposition_header", "urlsafe_base64_encode", "slugify"}
    # A copy of our own would be a risk to security.
    assert taken - documented == {"salted_hmac", "url_has_allowed_host_and_scheme"}
    on_the_connection = {
        node.attr
        for path in WEB
        for node in nodes(path)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "connection"
    }
    assert on_the_connection == {"cursor", "close", "vendor", "schema_editor"}


def test_no_view_or_template_names_a_rule_system():
    names = re.compile(rf"\b({'|'.join(systems.MODULES)})\b", re.IGNORECASE)
    files = [*(ROOT / path for path in WEB), *(ROOT / "templates").rglob("*.html")]
    assert [path for path in files if names.search(path.read_text())] == []


def test_migrations_import_nothing_of_ours_that_may_change():
    migrations = [
        path for top in ("pbpsite", "battles", "characters") for path in (ROOT / top).rglob("0*.py")
    ]
    ours = re.compile(r"^\s*(?:from|import) ((?:pbpsite|battles|characters)\S*)", re.MULTILINE)
    imported = {name for path in migrations for name in ours.findall(path.read_text())}
    assert imported == {"pbpsite.communities.ids"}  # Django records a field's default by its address
