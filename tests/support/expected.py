import pytest


def not_yet(reason):
    """Marks an assertion that is right but does not hold. It fails as soon as it does hold."""
    return pytest.mark.xfail(strict=True, reason=reason, raises=AssertionError)
