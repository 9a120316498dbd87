import pytest

from clinicplay.clinic.expansions.registry import EXPANSIONS, INSTALLED, unregister
from clinicplay.core.watched import is_ours
from clinicplay.sabbath.ability import ABILITIES, forget_ability

pytest_plugins = ["stored_notebooks"]


@pytest.fixture(autouse=True, scope="module")
def forget_expansions_from_tests():
    """An expansion that one file of tests or docs registers mustn't turn up on the pages of the next."""
    yield
    for name in EXPANSIONS.keys() - INSTALLED:
        unregister(name)
    for name in [name for name, ability in ABILITIES.items() if not is_ours(type(ability))]:
        forget_ability(name)
