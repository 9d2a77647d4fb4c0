import os

import pytest
from lab import find_chromium, running_lab


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    chromium = find_chromium()
    if chromium is None:
        reason = "There is no Chromium. Install it, or run `playwright install chromium`."
        if os.environ.get("NBHELPERS_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    with running_lab(tmp_path_factory.mktemp("lab"), chromium) as started:
        yield started
