"""Each page's `python`, `sql` and `sh` examples run, in order, on a fresh brain. `console` blocks do not."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from amber import server
from amber.cli import COMMANDS
from amber.home import Home
from amber.housekeeper import background

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EXAMPLE = re.compile(r"^```(python|sql|sh)\n(.*?)^```", re.M | re.S)
AS_BOUND_ROLE = """
amber dsn --role analyst >/dev/null 2>&1 || amber enroll analyst --role analyst
psql -X "$(amber dsn --admin)" -c 'GRANT amber_auditor TO analyst'
psql -X -v ON_ERROR_STOP=1 "$(amber dsn --role analyst)"
"""


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture
def run(tmp_path):
    home = Home(tmp_path / "home")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(server.bin_dir(home.path)), os.environ["PATH"]])
    environment = os.environ | {"AMBER_HOME": str(home.path), "PATH": path}
    commands = {"python": [sys.executable], "sh": ["bash", "-e"], "sql": ["bash", "-ec", AS_BOUND_ROLE]}
    yield lambda language, code: subprocess.run(
        commands[language], input=code, env=environment, cwd=tmp_path, text=True, capture_output=True, timeout=300
    )
    background.stop(home)
    server.destroy(home.path)


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=name_of)
def test_the_examples_run(page, run):
    for language, code in EXAMPLE.findall(page.read_text()):
        done = run(language, code)
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_line_page_has_every_command():
    page = (ROOT / "docs" / "cli.md").read_text()
    assert [command for command in COMMANDS if not re.search(rf"`{command}\b", page)] == []
