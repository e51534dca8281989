"""Where a campaign is shared: Discord servers and channels, and folders that are published."""

from msgspec import Struct


class Binding(Struct, frozen=True):
    """A Discord server, or one of its channels, that the bot answers for a campaign."""

    campaign: int
    server: int
    channel: int  # 0 for the whole server
    region: int | None  # or all that are public
    gms: tuple[int, ...] = ()  # the ids of the people and roles that get the GM's commands
    pinned: bool = False  # whether a message there shows the current weather
    message: int | None = None  # that message
    shown: str | None = None  # a digest of what it shows


class Publication(Struct, frozen=True):
    """A folder that the daemon keeps up to date."""

    campaign: int
    folder: str
    markdown: bool


class Mention(Struct, frozen=True):
    """The GM's own files in a published folder that mention a region which has become secret."""

    region: str
    files: list[str]


class PublishedRegions(Struct, frozen=True):
    """The regions of one published folder, as its last publication left them."""

    campaign: int
    tag: str
    folder: str
    markdown: bool
    public: list[int]  # the regions that it shows
    names: dict[int, list[str]]  # by region, every name under which it has been shown
    mentions: list[Mention] = []
