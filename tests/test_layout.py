"""A folder's listing should explain it."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_package_has_more_than_ten_loose_modules():
    modules = Counter(
        str(path.parent.relative_to(ROOT))
        for top in ("pbpsite", "battles", "characters")
        for path in (ROOT / top).rglob("*.py")
        if path.name != "__init__.py" and path.parent.name != "migrations"
    )
    assert modules["pbpsite/rules"]
    assert {package: count for package, count in modules.items() if count > 10} == {}
