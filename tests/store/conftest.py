from tests.web.conftest import _database_and_deals  # noqa: F401
