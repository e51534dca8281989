"""The slash commands. Every server sees the same list, so it holds nothing of any campaign."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from discord import Client, Interaction
from discord.app_commands import Choice, CommandTree, Range, autocomplete, choices, describe, rename

from companion.app import App
from companion.bot import completion, gm_answers, player_answers
from companion.bot.replying import Replier
from companion.campaign.edits.pin_order import LONGEST_OWN_TEXT, PinOrder, periods_named
from companion.model.campaign import Skill
from companion.model.sharing import Binding
from companion.page import Page

Words = Range[str, 1, completion.LONGEST_CHOICE]
Modifier = Range[int, -2, 2]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def add_player_commands(tree: CommandTree[Client], reply: Replier) -> None:
    regions = _completer(reply, completion.shared_regions, as_gm=False)

    @tree.command(description="The weather now")
    @describe(region="Only this region", at="An hour up to the next check, such as 02:00")
    @autocomplete(region=regions)
    async def weather(
        interaction: Interaction, region: Words | None = None, at: Words | None = None
    ) -> None:
        await reply.to_player(interaction, partial(player_answers.weather, region=region, at=at))

    @tree.command(description="What a character can tell from the sky")
    @describe(region="Where the character is", skill="How well the character reads the weather")
    @autocomplete(region=regions)
    @choices(skill=[Choice(name=skill.value, value=skill.value) for skill in Skill])
    async def forecast(
        interaction: Interaction, region: Words | None = None, skill: str | None = None
    ) -> None:
        question = partial(player_answers.forecast, region=region, skill=skill)
        await reply.to_player(interaction, question)

    @tree.command(description="The weather of the last week, or of a date")
    @describe(date="A game date", region="Which region", days="How many days to list")
    @autocomplete(region=regions, date=_completer(reply, completion.past_dates, as_gm=False))
    async def history(
        interaction: Interaction,
        date: Words | None = None,
        region: Words | None = None,
        days: Range[int, 1, player_answers.MOST_DAYS] | None = None,
    ) -> None:
        question = partial(player_answers.history, date=date, region=region, days=days)
        await reply.to_player(interaction, question)

    @tree.command(name="credits", description="The source and licence of the game's rules")
    async def give_credits(interaction: Interaction) -> None:
        await reply.to_player(interaction, player_answers.licence_notice)


def add_gm_commands(
    tree: CommandTree[Client], reply: Replier, after_move: Callable[[], Awaitable[None]]
) -> None:
    regions = _completer(reply, completion.all_regions, as_gm=True)
    weathers = _completer(reply, completion.weathers, as_gm=True)
    lengths = _completer(reply, completion.lengths, as_gm=True)

    async def move(interaction: Interaction, order: Callable[[App], Page]) -> None:
        if await reply.to_gm(interaction, order):
            await after_move()

    @tree.command(description="GM: your briefing, which only you see")
    @describe(region="Only this region")
    @autocomplete(region=regions)
    async def briefing(interaction: Interaction, region: Words | None = None) -> None:
        await reply.to_gm(interaction, partial(gm_answers.briefing, region=region))

    @tree.command(name="next", description="GM: take the current party to its next check")
    @describe(
        roll="What the dice at the table showed, such as 7 or 6,12",
        region="The region of that roll",
    )
    @autocomplete(region=regions)
    async def next_check(
        interaction: Interaction, roll: Words | None = None, region: Words | None = None
    ) -> None:
        await move(interaction, partial(gm_answers.next_check, roll=roll, region=region))

    @tree.command(description="GM: move the current party's time on")
    @describe(to="A span such as 3d, or a date. Default: one day", downtime="One check a day")
    @autocomplete(to=_completer(reply, completion.coming_dates, as_gm=True))
    async def advance(interaction: Interaction, to: Words = "1d", downtime: bool = False) -> None:
        await move(interaction, partial(gm_answers.advance, how_far=to, downtime=downtime))

    @tree.command(description="GM: fix the weather or the season, or with no option list pins")
    @describe(
        weather="Any weather by name, or a row",
        span="Hold it for game time, such as 8 hours or 3d",
        until="Hold it to the end of a game date",
        date="A game date. Default: the latest check",
        period="Default: dawn",
        season="Roll on this season's table. With a weather, the season that it is from",
        tables="The land that the weather is from",
        weird="The weird twin",
        name="A weather of your own",
        text="The words to read aloud when it arrives",
        like="The weather whose figures and effects it has",
        temperature="Such as 4, or -8 to -2 C",
        wind="Words, a force from 0 to 12, or a speed",
        falls="Such as heavy snow, or none",
        amend="Correct a check that is already in the record",
        region="Default: the party's",
        clear="End pins: all, or by number, date or region",
        number="With clear, the pin's number in the list",
    )
    @rename(span="for")
    @choices(period=[Choice(name=key, value=key) for key in ("dawn", "midday", "dusk", "all-day")])
    @autocomplete(weather=weathers, like=weathers, span=lengths, region=regions)
    async def pin(
        interaction: Interaction,
        weather: Words | None = None,
        span: Words | None = None,
        until: Words | None = None,
        date: Words | None = None,
        period: str | None = None,
        season: Words | None = None,
        tables: Words | None = None,
        weird: bool = False,
        name: Words | None = None,
        text: Range[str, 1, LONGEST_OWN_TEXT] | None = None,
        like: Words | None = None,
        temperature: Words | None = None,
        wind: Words | None = None,
        falls: Words | None = None,
        amend: bool = False,
        region: Words | None = None,
        clear: bool = False,
        number: int | None = None,
    ) -> None:
        order = PinOrder(
            weather=weather, weird=weird, season=season, tables=tables, region=region,
            date=date, periods=periods_named(period), span=span, until=until, amend=amend,
            name=name, text=text, like=like, temperature=temperature, wind=wind, falls=falls,
        )  # fmt: skip
        await move(interaction, partial(gm_answers.pin, order=order, clear=clear, number=number))

    @tree.command(description="GM: take back your latest move, pin or override")
    async def undo(interaction: Interaction) -> None:
        await move(interaction, gm_answers.undo)

    @tree.command(description="GM: replace the real sky's inputs, or with no option list overrides")
    @describe(
        modifier="-2 (colder, wetter) to +2",
        add="Add this to the real sky's modifier",
        weird="Whether it is a weird day",
        span="Game time, such as 10d, in place of real dates",
        date="The game date on which that time begins",
        first="A real date, not a game date. Default: today",
        last="The last real date",
        note="A reminder for yourself",
        region="Only this region",
        clear="Give those dates back to the real sky",
    )
    @rename(span="for", first="from", last="until")
    @autocomplete(region=regions, span=lengths)
    async def override(
        interaction: Interaction,
        modifier: Modifier | None = None,
        add: Modifier | None = None,
        weird: bool | None = None,
        span: Words | None = None,
        date: Words | None = None,
        first: Words | None = None,
        last: Words | None = None,
        note: str | None = None,
        region: Words | None = None,
        clear: bool = False,
    ) -> None:
        sets = {"modifier": modifier, "add": add, "weird": weird, "note": note}
        sets |= {"span": span, "game_date": date}
        await reply.to_gm(
            interaction, lambda app: gm_answers.override(app, first, last, region, clear, **sets)
        )


def _completer(
    reply: Replier, complete: Callable[[App, Binding, str], list[str]], *, as_gm: bool
) -> Completer:
    async def offer(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await reply.choices(
            interaction, lambda app, binding: complete(app, binding, typed), as_gm=as_gm
        )

    return offer
