"""When pytest's workers are worth starting."""

from pathlib import Path

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Whole folders of tests get a worker for each core. A few named tests are quicker with none."""
    named = config.option.keyword or not all(Path(argument).is_dir() for argument in config.args)
    return 0 if named else None
