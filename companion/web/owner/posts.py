"""Where the campaign posts, and the Discord bot."""

from starlette.responses import Response

from companion import locks
from companion.bot import setup as bot
from companion.campaign.engine import stored_game
from companion.campaign.setup.options import time_of_day
from companion.errors import CompanionError
from companion.messages import Message, plural
from companion.model.posts import Every
from companion.notify import setup
from companion.text import sentences
from companion.web.fields import AnyWord, Word
from companion.web.owner.door import Visit
from companion.web.routes import Routes

routes = Routes()


@routes.page("posts")
def posts(owner: Visit) -> Response:
    owner.need_campaign()
    with stored_game(owner.app) as game:
        regions = game.regions.all
    return owner.page(
        "posts",
        targets=setup.all_targets(owner.app),
        regions=regions,
        sending=locks.is_running(owner.app.home),
        bot=bot.status(owner.app),
    )


@routes.post("posts")
def add(
    owner: Visit,
    url: str | None = None,
    name: AnyWord = None,
    region: AnyWord = None,
    gm: bool = False,
    every: Every = Every.CHECK,
    briefing: AnyWord = None,
) -> Response:
    hour = time_of_day(briefing) if briefing else None
    setup.add(owner.app, url or "", region=region, gm=gm, every=every, briefing=hour, name=name)
    return owner.done(Message("Added. Press Test to see a post arrive."))


@routes.post("posts/test")
def test(owner: Visit, number: Word) -> Response:
    [trial] = setup.try_out(owner.app, number)
    if trial.error:
        raise CompanionError("The test post did not arrive: {error}.", error=trial.error)
    return owner.done(Message("The test post was delivered."))


@routes.post("posts/send")
def send(owner: Visit) -> Response:
    sent, failures = setup.send_now(owner.app)
    if failures:
        raise CompanionError(sentences(*failures))
    return owner.done(
        plural("Sent {count} message.", "Sent {count} messages.", sent)
        if sent
        else Message("Nothing is waiting.")
    )


@routes.post("posts/remove")
def remove(owner: Visit, number: Word) -> Response:
    setup.remove(owner.app, number)
    return owner.done(Message("Removed, and its address forgotten."), go=owner.at("posts"))


@routes.post("bot/token")
def set_token(owner: Visit, token: str | None = None) -> Response:
    bot.set_token(owner.app, token)
    return owner.done(
        Message("The token is saved.") if token else Message("The token is forgotten.")
    )


@routes.post("bot/bind")
def bind(
    owner: Visit,
    where: Word,
    region: AnyWord = None,
    gm: AnyWord = None,
    pinned: bool = False,
) -> Response:
    bound = bot.bind(
        owner.app,
        where,
        region=region,
        all_regions=region is None,
        add_gms=[gm] if gm else [],
        pinned=pinned,
    )
    return owner.done(
        Message(
            "The bot answers for {campaign} in {where}.",
            campaign=bound.campaign,
            where=bound.where.name,
        )
    )


@routes.post("bot/drop-gm")
def drop_gm(owner: Visit, where: Word, gm: Word) -> Response:
    bot.bind(owner.app, where, remove_gms=[gm])
    return owner.done(Message("Removed."))


@routes.post("bot/unbind")
def unbind(owner: Visit, where: Word) -> Response:
    return owner.done(
        Message("The bot has left {where}.", where=bot.unbind(owner.app, where).where.name)
    )
