"""`ls sql/functions/*` is the table of contents, and the loader replaces one file's function with a namesake's."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = sorted(ROOT.glob("sql/functions/*/*.sql"))
DEFINITION = re.compile(r"^CREATE OR REPLACE (?:FUNCTION|PROCEDURE) (?:amber\.)?(\w+)\(", re.M)


def test_each_file_is_named_for_its_one_function():
    files = [*FILES, *ROOT.glob("sql/citus/functions/*.sql")]
    assert [path for path in files if DEFINITION.findall(path.read_text()) != [path.stem]] == []


def test_no_two_functions_share_a_name():
    assert FILES
    assert [name for name, count in Counter(path.stem for path in FILES).items() if count > 1] == []


def test_the_architecture_page_has_every_area():
    page = (ROOT / "docs" / "architecture.md").read_text()
    assert [area for area in {path.parent.name for path in FILES} if f"| `{area}` |" not in page] == []
