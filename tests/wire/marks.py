import os

import pytest

slow = pytest.mark.skipif(os.environ.get("REDARROW_WIRE") != "all", reason="Set REDARROW_WIRE=all to run it")
sharing_a_bot = pytest.mark.asyncio(loop_scope="module")
