from tests.daemon.conftest import meteo  # noqa: F401
