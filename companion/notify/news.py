"""Compares what a target has heard with the record, and finds what there is to tell it."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import msgspec

from companion.campaign.engine import Game
from companion.campaign.engine.land_words import words_for
from companion.campaign.reports.checks import CheckShaper
from companion.campaign.reports.scene import Scene, SceneShaper
from companion.model import Check
from companion.model.posts import Every, PostedCheck, RegionQueue, Target
from companion.rules import Period, Slot, end_of, start_of
from companion.views import weather
from companion.views.posts import Correction, Earlier, RegionNews, lasting_sentences

LISTED_DAYS = 7  # of a digest, shared out among its regions
REMEMBERED = 100  # posted checks of a region that a correction can name


class News(NamedTuple):
    reports: dict[int, RegionNews]  # by region
    queues: list[RegionQueue]  # as they stand once it has been told
    items: int  # checks and corrections


def news(game: Game, target: Target, queues: list[RegionQueue]) -> News:
    if not target.gm:
        game.keep_secrets()
    known = {region.number for region in game.regions}
    untold = [queue._replace(first=_hidden(game)) for queue in queues if queue.region not in known]
    queues = [queue for queue in queues if queue.region in known]
    days = max(2, LISTED_DAYS // max(1, len(queues) // 2))
    each = [_RegionReporter(game, target, queue).news(days) for queue in queues]
    return News(
        {region: report for one in each for region, report in one.reports.items()},
        [*untold, *(queue for one in each for queue in one.queues)],
        sum(one.items for one in each),
    )


def partly_told(before: RegionQueue, after: RegionQueue) -> RegionQueue:
    """Gives a queue whose news broke off. All of it is still owed, but some may have been heard."""
    heard = {said.slot for said in before.posted}
    perhaps = [said._replace(weather="") for said in after.posted if said.slot not in heard]
    return before._replace(posted=sorted([*before.posted, *perhaps])[-REMEMBERED:])


class _RegionReporter:
    """Gathers one region's news."""

    def __init__(self, game: Game, target: Target, queue: RegionQueue) -> None:
        self.game, self.every, self.queue = game, target.every, queue
        self.region = game.regions.numbered(queue.region)
        self.shaper, self.words = CheckShaper(game), words_for(game)
        self.shape = self.shaper.for_gm if target.gm else self.shaper.for_players
        scenes = SceneShaper(game)
        self.scene = scenes.for_gm if target.gm else scenes.for_players

    def news(self, days: int) -> News:
        game, queue = self.game, self.queue
        assert queue.first
        doubted = {said: self._at(said.slot) for said in queue.posted if said.slot >= queue.first}
        wrong = {said: now for said, now in doubted.items() if not self._stands(said, now)}
        # What may not have been heard is told as new, unless it has to be corrected.
        already = {said.slot for said in doubted if said.weather or said in wrong}
        # Days that were undone and played again just as before are not told twice.
        heard = max(already).next_possible if already else queue.first
        untold = min(wrong).slot if wrong else heard
        wrong = self._amended() | wrong
        listed_from = max(untold, start_of(game.clock.visible.day - days + 1))
        earlier = self._earlier(untold, listed_from.day) if untold < listed_from else None

        fresh = [c for c in self._wanted(listed_from, bool(earlier)) if c.slot not in already]
        # A replacement that is still hidden counts as taken back, and is told in its own time.
        mended = [now for now in wrong.values() if now and now.slot <= game.clock.visible]
        told = sorted(fresh + mended, key=lambda check: check.slot)
        if wrong and not told:  # after an undo, say what the weather is again
            told = [game.record.weather_in(self.region, game.clock.visible)]
        gone = [said.slot for said, now in wrong.items() if now not in mended]
        corrections = [self._correction(said, now, mended) for said, now in wrong.items()]
        scene = self.scene(told[-1]) if told else None
        report = RegionNews(
            self.region.name,
            corrections,
            game.dates.when(game.clock.visible) if gone and gone[0] > game.clock.visible else None,
            earlier,
            [self.shape(check) for check in fresh if check is not told[-1]],
            scene,
            self._explained(scene) if scene and not wrong else set(),
        )

        kept = {said.slot: said for said in queue.posted if said not in wrong}
        added = {c.slot: self._said(c, scene if c is told[-1] else None) for c in told}
        posted = sorted((kept | added).values())
        items = len(fresh) + len(corrections) + (sum(earlier.checks.values()) if earlier else 0)
        return News(
            {queue.region: report} if items else {},
            [queue._replace(first=_hidden(game), posted=posted[-REMEMBERED:], amended=())],
            items,
        )

    def _amended(self) -> dict[PostedCheck, Check | None]:
        """Finds the checks that the GM has corrected since the target heard of them."""
        queue, found = self.queue, dict[PostedCheck, Check | None]()
        posted = {said.slot: said for said in queue.posted}
        for was in sorted(queue.amended):
            now = self._at(was.slot)
            if not (now and queue.first and was.slot < queue.first):
                continue  # it is compared, or told, with the rest
            if said := posted.get(was.slot):
                if not self._stands(said, now):
                    found[said] = now
            elif posted and _takes(self.every, None, now):
                # It was in a digest, or in a post that is no longer remembered.
                is_same = (was.weather, was.weird) == (now.weather.name, now.marker.weird)
                found |= {} if is_same else {was: now}
        return found

    def _at(self, slot: Slot) -> Check | None:
        return next(self.game.record.between(slot, slot, self.queue.region), None)

    def _wanted(self, first: Slot, digest: bool) -> list[Check]:
        """The visible checks that this target takes. A digest always ends with the latest."""
        record = self.game.record
        checks = list(record.between(first, self.game.clock.visible, self.queue.region))
        if not checks:
            return []
        before = dict(pairwise(reversed(checks))) | {checks[0]: record.before(checks[0])}
        return [
            check
            for check in checks
            if _takes(self.every, before[check], check) or (digest and check is checks[-1])
        ]

    def _earlier(self, first: Slot, before_day: int) -> Earlier | None:
        game, region, last = self.game, self.queue.region, end_of(before_day - 1)
        oldest = next(game.record.between(first, last, region), None)
        if oldest is None:
            return None
        counts = Counter[str]()
        for kind, _, checks in game.record.weather_counts(first, last, region):
            counts[self.words.name(kind.tables, kind)] += checks
        return Earlier(
            game.dates.label(oldest.day), before_day - oldest.day, dict(counts.most_common())
        )

    def _correction(self, said: PostedCheck, now: Check | None, mended: list[Check]) -> Correction:
        seen = self.shaper.for_players(now) if now and now in mended else None
        was = said.weather and weather.name(said._replace(weather=self.words.named(said.weather)))
        return Correction(self.game.dates.when(said.slot), was, seen)

    def _explained(self, scene: Scene) -> set[str]:
        """The lasting sentences of the last post, and of others on the scene's day."""
        sentences, posted = set[str](), self.queue.posted
        if not lasting_sentences(scene):
            return sentences
        for said in posted:
            if (said is posted[-1] or said.slot.day == scene.day) and (then := self._at(said.slot)):
                earlier = self.scene(then)
                if self._said(then, earlier) == said:  # not so if the system has changed since
                    sentences.update(lasting_sentences(earlier))
        return sentences

    def _stands(self, said: PostedCheck, now: Check | None) -> bool:
        if now is None:
            return False
        current = self._said(now)
        same_name = not said.weather or (said.weather, said.weird) == (
            current.weather,
            current.weird,
        )
        return current.fingerprint == said.fingerprint and same_name

    def _said(self, check: Check, scene: Scene | None = None) -> PostedCheck:
        """A new die, or a new name for the region or the date, is not new weather."""
        its = check.weather  # as stored, so that a change of language corrects no post
        words = its.text or " ".join(map(str, check.lines))
        shown = words, check.temperature, its.wind, its.precipitation, its.visibility
        fingerprint = crc32(msgspec.json.encode((shown, its.effects)))
        lasting = crc32("\n".join(lasting_sentences(scene)).encode()) if scene else 0
        return PostedCheck(check.slot, its.name, fingerprint, lasting, check.marker.weird)


def _hidden(game: Game) -> Slot | None:
    """Where the checks that are still to be revealed begin."""
    return game.clock.visible.next_possible if game.clock.visible < game.clock.cursor else None


def _takes(every: Every, before: Check | None, check: Check) -> bool:
    if every is Every.DAY:
        return check.slot.period in (Period.DAWN, Period.DAILY)
    if every is Every.CHANGE and before and before.slot.period is not Period.START:
        return (
            before.weather.name != check.weather.name or before.marker.weird != check.marker.weird
        )
    return True
