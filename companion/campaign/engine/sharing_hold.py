"""After a restore that cannot know what was withdrawn, nothing goes out until the GM agrees."""

from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Campaign
from companion.remedy import Remedy


def refuse_if_on_hold(campaign: Campaign) -> None:
    if campaign.on_hold:
        raise CompanionError(hold_notice(campaign))


def hold_notice(campaign: Campaign) -> Message:
    return Message(
        "{campaign} was restored, and is on hold until you have seen what players will get; see "
        "{share}.",
        campaign=campaign.name,
        share=Remedy.SHARE,
    )
