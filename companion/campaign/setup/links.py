"""The keys in the secret links: making and renewing them, and finding what one opens."""

from collections.abc import Collection

from companion.app import App
from companion.campaign.engine import find_campaign
from companion.model import Role
from companion.store import campaigns, links


def link_keys(app: App, renew: Collection[Role] = ()) -> tuple[str | None, dict[Role, str]]:
    """Gives the campaign's name and each role's key. With no campaign there is only the race's."""
    with app.db.write() as db:
        needed = app.campaign is not None or set(renew) in ({Role.GM}, {Role.PLAYERS})
        campaign = find_campaign(db, app.campaign) if needed else campaigns.named(db, None)
        if campaign is None:
            return None, {Role.RACE: links.key_of(db, Role.RACE, None, renew=Role.RACE in renew)}
        keys = {role: links.key_of(db, role, campaign.id, renew=role in renew) for role in Role}
        return campaign.name, keys


def admit(app: App, role: Role, key: str) -> bool:
    """Says whether a key opens anything. If so, the app is set to the campaign that it opens."""
    with app.db.read() as db:
        if role is Role.RACE:
            app.campaign = None
            return links.opens_race(db, key)
        app.campaign = links.campaign_opened_by(db, role, key)
        return app.campaign is not None
