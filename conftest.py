import pytest

from clinicplay.clinic.expansions.registry import EXPANSIONS, INSTALLED, unregister


@pytest.fixture(autouse=True, scope="module")
def forget_expansions_from_tests():
    """An expansion that one file of tests or docs registers mustn't turn up on the pages of the next."""
    yield
    for name in EXPANSIONS.keys() - INSTALLED:
        unregister(name)
