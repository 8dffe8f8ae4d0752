import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.club import reavers_and_rats

# Seeded, so that a run is repeatable, and without deadlines, so that no test is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise the garbage collector walks every module and test again and again, here and in each forked child.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def children_share_bytecode():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in [name for name in os.environ if name in ("WARLEDGER_CAMPAIGN", "FORCE_COLOR")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WARLEDGER_ACTOR", "Ann")
    monkeypatch.setenv("WARLEDGER_DEBUG", "1")  # so that a bug in a game is never passed off as a refusal


@pytest.fixture
def club():
    return reavers_and_rats()


@pytest.fixture
def warledger(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, checks its exit status, and gives all that it printed."""
    import shlex

    from click.testing import CliRunner

    from cli.main import warledger as root

    monkeypatch.chdir(tmp_path)

    def run(line, status=0, input=None):
        result = CliRunner().invoke(root, shlex.split(line), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run
