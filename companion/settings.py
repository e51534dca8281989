"""settings.toml: what holds for the whole installation, whichever campaign is current."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from companion.errors import CompanionError, within
from companion.files import read_text, read_toml
from companion.messages import Message
from companion.text import fold, one_of
from companion.units import Units
from companion.writing import write_text

_ADVICE = {
    "open_meteo_url": Message("give an address that begins with http:// or https://"),
    "public_url": Message("give an address with no path, such as https://weather.example.org"),
    "serve_port": Message("give a whole number from 1 to 65535"),
    "reading_days": Message("give a whole number of days, from 0 to 1,000,000"),
}

S = TypeVar("S", bound=msgspec.Struct)

SECRETS = ("api_key", "discord_token")
_YES_NO = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


class Settings(msgspec.Struct, frozen=True):
    units: Units = Units.METRIC
    api_key: str = ""
    open_meteo_url: Annotated[str, msgspec.Meta(pattern=r"^$|^https?://\S+$")] = ""
    race_card: bool = False
    serve: bool = False
    serve_port: Annotated[int, msgspec.Meta(ge=1, le=65535)] = 8712
    serve_lan: bool = False
    public_url: Annotated[str, msgspec.Meta(pattern=r"^$|^https?://[^\s/?#@]+/?$")] = ""
    owner_remote: bool = False
    discord_token: str = ""


def load_settings(path: Path) -> Settings:
    settings = Settings()
    if path.exists():
        for key, value in read_toml(path).items():
            with within(path):
                settings = changed(settings, key, value)
    return settings


def save_setting(path: Path, name: str, value: str | int | bool | None) -> None:
    """Changes one line, and keeps the user's comments. None removes it."""
    import tomlkit

    document = tomlkit.parse(read_text(path) if path.exists() else "")
    key = next((key for key in document if setting_name(key) == name), name)
    if value is None:
        document.pop(key, None)
    else:
        document[key] = value
    write_text(path.resolve(), document.as_string())


def setting_name(key: str) -> str:
    return fold(key).replace("-", "_").replace(" ", "_")


def changed(settings: S, key: str, value: Any) -> S:
    """Makes a copy with one field set from what a person typed."""
    name = setting_name(key)
    kinds = {field.name: field.type for field in msgspec.structs.fields(settings)}
    if name not in kinds:
        raise CompanionError(
            "There is no setting '{key}'; choose {choices}.", key=key, choices=one_of(kinds)
        )
    kind = kinds[name]
    choices = _choices(kind)
    typed = choices.get(fold(value), value.strip()) if isinstance(value, str) else value
    try:
        return msgspec.structs.replace(
            settings, **{name: msgspec.convert(typed, kind, strict=False)}
        )
    except msgspec.ValidationError:
        if name in SECRETS:
            raise CompanionError(
                "The setting {name} cannot be that; give it as text.", name=name
            ) from None
        if choices:
            raise CompanionError(
                "The setting {name} cannot be '{value}'; choose {choices}.",
                name=name,
                value=value,
                choices=one_of(choices),
            ) from None
        advice = _ADVICE.get(name, Message("give it as text"))
        raise CompanionError(
            "The setting {name} cannot be '{value}'; {advice}.",
            name=name,
            value=value,
            advice=advice,
        ) from None


def _choices(kind: Any) -> dict[str, Any]:
    if kind is bool:
        return _YES_NO
    return {member.value: member for member in getattr(kind, "__members__", {}).values()}
