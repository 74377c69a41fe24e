"""Each file under pgtap/<area>/ is one test, run by a superuser in a transaction that is rolled back."""

import re
import subprocess
from pathlib import Path

import pytest

from tests import servers

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "pgtap"
HELPERS = FOLDER / "helpers.sql"
SCRIPTS = sorted(set(FOLDER.rglob("*.sql")) - {HELPERS})


@pytest.fixture(scope="module")
def dsn(brain):
    """The brain, with pgTAP in the schema `tap` for as long as these tests run."""
    subprocess.run(["make", "--silent", "build/pgtap.sql"], cwd=ROOT, check=True)
    with servers.beside(brain.admin_dsn(), "default") as connection:
        connection.execute("CREATE SCHEMA tap; GRANT USAGE ON SCHEMA tap TO PUBLIC; SET search_path = tap")
        connection.execute((ROOT / "build/pgtap.sql").read_bytes())
        yield brain.admin_dsn()
        connection.execute("DROP SCHEMA tap CASCADE")


def output_of(connection, script):
    results = connection.execute(script.read_bytes()).results()
    cells = [row[0] for result in results if result.description for row in result.fetchall()]
    return "\n".join(cell for cell in cells if isinstance(cell, str))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.relative_to(FOLDER).with_suffix("").as_posix())
def test_pgtap(dsn, script):
    with servers.beside(dsn, "default") as connection, connection.transaction(force_rollback=True):
        connection.execute("SELECT set_config('search_path', 'tap, ' || current_setting('search_path'), false)")
        connection.execute(HELPERS.read_bytes())
        output = output_of(connection, script)

    if re.search(r"^not ok \d+", output, re.MULTILINE):
        pytest.fail(output, pytrace=False)
    passed = len(re.findall(r"^ok \d+", output, re.MULTILINE))
    assert passed > 0, "the file asserts nothing"
    assert re.findall(r"^1\.\.(\d+)$", output, re.MULTILINE) == [str(passed)], f"the plan was not met:\n{output}"
