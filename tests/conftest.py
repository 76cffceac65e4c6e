import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def pytest_addoption(parser):
    parser.addoption("--board", action="store_true", help="also run the tests that flash a real NUCLEO-F767ZI")


def pytest_configure(config):
    config.addinivalue_line("markers", "board: needs a real board, and --board")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("board") and not config.getoption("--board"):
            item.add_marker(pytest.mark.skip(reason="needs a real board; pass --board"))


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    """Keep tests out of the user's cache and erase counts. Parallel workers share one build cache."""
    base = tmp_path_factory.getbasetemp()
    common = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ.setdefault("DSE_CACHE", str(common / "cache"))
    os.environ["DSE_STATE"] = str(base / "state")
    os.environ["PYTHONPATH"] = str(ROOT)


@pytest.fixture
def tiny(tmp_path):
    """A private copy of the tiny space, in a folder with a space in its name. Returns the space file."""
    folder = shutil.copytree(ROOT / "tests" / "tiny", tmp_path / "tiny project")
    space = folder / "tiny.toml"
    space.write_text(space.read_text().replace("../../firmware", (ROOT / "firmware").as_posix()))
    return space


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in a scratch folder, and checks its exit status."""

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "dse", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
