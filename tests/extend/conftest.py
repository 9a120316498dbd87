import pytest

from clinicplay.clinic.expansions.registry import EXPANSIONS, INSTALLED, unregister


@pytest.fixture(autouse=True)
def forget_expansions_from_tests():
    yield
    for name in EXPANSIONS.keys() - INSTALLED:
        unregister(name)
