"""Which Open-Meteo this installation talks to, and how long it waits."""

import os

from companion.app import App
from companion.sky.meteo import Meteo

# Seconds. The first is for a whole everyday command, and leaves it time to start and to print.
HURRIED = 2.0
SETTING_UP = 8.0
DOWNLOAD = 90.0


def meteo(app: App) -> Meteo:
    """A self-hosted server has no geocoder, so only the environment's URL takes the search too."""
    everything = os.environ.get("COMPANION_OPEN_METEO_URL", "").strip()
    weather = everything or app.settings.open_meteo_url
    return Meteo(app.http, app.settings.api_key, weather, everything)
