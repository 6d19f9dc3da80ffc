"""What a client must get from each fault, by its `--fault` words. test_faults_on_the_wire.py runs them."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("common", "connections", "errors", "payloads"))
)
