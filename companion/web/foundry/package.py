"""The module's manifest and zip. Foundry's server fetches them, so they need and hold no key."""

from importlib.resources import files
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from companion import __version__
from companion.language import speaking
from companion.languages.names import language_names
from companion.web.foundry.words import WORDS
from companion.web.replies import JsonResponse
from companion.web.routes import Routes

ID = "weather-companion"
MANIFEST = "/foundry/module.json"
ZIP = f"/foundry/{ID}.zip"

routes = Routes()


@routes.page(MANIFEST.removeprefix("/"))
def manifest(request: Request) -> JsonResponse:
    start = (request.app.state.companion.settings.public_url or str(request.base_url)).rstrip("/")
    return JsonResponse(
        {
            "id": ID,
            "title": "Weather Companion",
            "description": "Shows Weather Companion's weather in a window, in chat and on scenes.",
            "version": __version__,
            "compatibility": {"minimum": "12", "verified": "13"},
            "esmodules": ["main.js"],
            "styles": ["weather.css"],
            "languages": [
                {"lang": code.replace("_", "-"), "name": name, "path": f"lang/{code}.json"}
                for code, name in language_names().items()
            ],
            "manifest": start + MANIFEST,
            "download": start + ZIP,
        }
    )


@routes.page(ZIP.removeprefix("/"))
def archive(request: Request) -> Response:
    """Packs the files with no folder around them, since unpacking makes one of the zip's name."""
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("module.json", bytes(manifest(request).body))
        for file in (files(__package__) / "module").iterdir():
            zipped.writestr(file.name, file.read_bytes())
        for code in language_names():
            with speaking(code):
                words = {key: said.translated() for key, said in WORDS.items()}
            zipped.writestr(f"lang/{code}.json", msgspec.json.encode({ID: words}))
    return Response(packed.getvalue(), media_type="application/zip")
