"""The daemon's heartbeat and the web page's links."""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
