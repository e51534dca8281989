"""After a restore that cannot know what was withdrawn, nothing goes out until the GM agrees."""

from companion.errors import CompanionError
from companion.model import Campaign


def refuse_if_on_hold(campaign: Campaign) -> None:
    if campaign.on_hold:
        raise CompanionError(hold_notice(campaign))


def hold_notice(campaign: Campaign) -> str:
    return (
        f"{campaign.name} was restored, and is on hold until you have seen what players "
        "will get; look it over with `companion share`."
    )
