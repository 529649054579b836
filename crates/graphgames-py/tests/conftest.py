import os
import shutil

import pytest


@pytest.fixture(scope="session")
def geng():
    if not (shutil.which("geng") or shutil.which("nauty-geng")):
        assert "CI" not in os.environ, "geng is not installed"
        pytest.skip("geng is not installed")
