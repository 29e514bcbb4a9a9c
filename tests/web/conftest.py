import pytest


@pytest.fixture(autouse=True)
def _database_and_deals(db, seeded_deals):
    pass
