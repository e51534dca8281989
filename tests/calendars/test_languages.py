"""Dates in other languages. The few translations here are model-made fixtures."""

import random
from datetime import date

import pytest
from msgspec.structs import replace

from companion import real_calendar
from companion.calendars.bundled_names import BY_MONTHS
from companion.calendars.clock_time import hour_of
from companion.calendars.dates import parse_date, parse_month, parse_span, parse_stored_date
from companion.calendars.months import Month
from companion.calendars.season_changes import SeasonChange, spelled
from companion.calendars.wording import DateWording
from companion.campaign.engine.dates import GameDates
from companion.errors import CompanionError
from companion.figures import commas, time_text
from companion.home import bundled
from companion.language import speaking
from companion.languages.catalogue import Catalogue, bundled_catalogue
from companion.page import Grid, Line, as_text, cells, percent
from companion.tables.reading.file import read_tables
from companion.units import Units
from tests.calendars.samples import GREGORIAN, TIDEWHEEL

OWN_MONTHS = ("Hammer", "Morgen", "De", "Mes de Oro", "Month 2", "月", "March", "三月")
OWN = replace(TIDEWHEEL, months=tuple(Month(name, 30) for name in OWN_MONTHS), festivals=())
TODAY = date(2027, 3, 10).toordinal()  # a Wednesday
COUNTS = "one|a|an, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
# Each line is a context if there is one, the English, and the translation.
PHRASES = {
    "de": f"""March = März
        {{day}} March = {{day}}. März
        October = Oktober
        Monday = Montag
        Friday = Freitag
        Monday {{date}} = Montag, {{date}}
        date: {{day}} {{month}} = {{day}}. {{month}}
        1,234.5 = 1.234,5
        {{number}}% = {{number}} %
        typed: tomorrow|the next day = morgen
        typed: next|coming = nächsten|nächster
        typed: next month|the coming month = nächster Monat
        typed: on|the|of = am|den
        typed: D/M/Y|M/D/Y = D/M/Y
        typed: day|days = Tag|Tage|Tagen
        typed: week|weeks = Woche|Wochen
        typed: in|for|after|later|and = in|und
        typed: {COUNTS} = ein|eine|einer, zwei
        typed: noon|midday = Mittag
        typed: pm|in the afternoon|in the evening = abends
        typed: at|o'clock = um|Uhr""",
    "es": """March = marzo
        {day} March = {day} de marzo
        date: {day} {month} = {day} de {month}
        date: {date} {year} = {date} de {year}
        day of the month: 1 = 1º
        typed: tomorrow|the next day = mañana""",
    "fr": """{day} March = {day} mars
        Friday = vendredi
        day of the month: 1 = 1er
        {hours}:{minutes} = {hours} h {minutes}
        typed: next|coming = prochain""",
    "ru": """March = март
        {day} March = {day} марта
        date: {date} {year} = {date} {year} года
        typed: Friday|Fri = пятница|пятницу
        typed: on|the|of = в
        typed: day|days = день|дня|дней
        typed: week|weeks = неделю
        typed: in|for|after|later|and = через""",
    "ja": """March = 3月
        November = 11月
        January = 1月
        {day} March = 3月{day}日
        {day} November = 11月{day}日
        {day} January = 1月{day}日
        Monday = 月曜日
        Monday {date} = {date}(月)
        Sunday {date} = {date}(日)
        Frostmere = 霜月
        {day} Frostmere = 霜月{day}日
        Lantern Night = 灯籠の夜
        {first}, {next} = {first}、{next}
        date: {day} {month} = {month}{day}日
        date: {date} {year} = {year}年{date}
        date: {weekday} {date} = {date}({weekday})
        typed: tomorrow|the next day = 明日
        typed: day|days = 日|日間
        typed: year|years = 年
        typed: in|for|after|later|and = 後
        typed: pm|in the afternoon|in the evening = 午後
        typed: at|o'clock = 時|分""",
}


class Phrases(dict):
    def find(self, key, count=None):
        return self.get(key)


def writing(language):
    lines = (line.strip().split(" = ") for line in PHRASES[language].splitlines())
    phrases = Phrases((english.replace(": ", "\x04"), text) for english, text in lines)
    return speaking(Catalogue(language, [phrases]))


@pytest.mark.parametrize(
    ("language", "day", "label", "heading"),
    [
        ("de", 15, "15. März 2027", "Montag, 15. März"),
        ("es", 15, "15 de marzo de 2027", "Monday 15 de marzo"),
        ("fr", 1, "1er mars 2027", "Monday 1er mars"),
        ("ru", 15, "15 марта 2027 года", "Monday 15 марта"),
        ("ja", 15, "2027年3月15日", "3月15日(月)"),
    ],
)
def test_game_dates_and_real_ones_are_written_alike(language, day, label, heading):
    real, wording = date(2027, 3, day), DateWording(GREGORIAN)
    with writing(language):
        assert wording.label(real.toordinal()) == str(real_calendar.full_date(real)) == label
        assert wording.heading(real.toordinal()) == heading
        assert real_calendar.less_year(label) == wording.short(real.toordinal())


@pytest.mark.parametrize("language", PHRASES)
@pytest.mark.parametrize("calendar", [GREGORIAN, TIDEWHEEL, OWN], ids=["earth", "tide", "own"])
def test_a_date_that_is_shown_can_be_typed_back(language, calendar):
    wording, dice = DateWording(calendar), random.Random(31)
    days = [1, 2, *range(TODAY, TODAY + 366, 29), *dice.sample(range(-9000, 9000), 8)]
    with writing(language):
        for day in days:
            assert parse_date(calendar, wording.label(day), TODAY) == day, wording.label(day)
            assert parse_date(calendar, calendar.label(day), TODAY) == day, calendar.label(day)
            if calendar is not OWN:
                assert parse_date(calendar, wording.heading(day), day) == day, wording.heading(day)


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("de", "Morgen", "2027-03-11"),
        ("de", "am 15. marz", "2027-03-15"),
        ("de", "3 okt 2027", "2027-10-03"),
        ("de", "5.3.2027", "2027-03-05"),
        ("de", "Montag, den 15.3.", "2027-03-15"),
        ("de", "nächsten Freitag", "2027-03-12"),
        ("de", "next fri", "2027-03-12"),
        ("de", "2027-04-05", "2027-04-05"),
        ("es", "manana", "2027-03-11"),
        ("es", "15 marzo 2028", "2028-03-15"),
        ("fr", "vendredi prochain", "2027-03-12"),
        ("fr", "1 mars", "2027-03-01"),
        ("ru", "в пятницу", "2027-03-12"),
        ("ru", "15 март", "2027-03-15"),
        ("ja", "明日", "2027-03-11"),
        ("ja", "２０２７年３月１５日（月）", "2027-03-15"),
        ("ja", "三月十五日", "2027-03-15"),
        ("ja", "2027年 11月 1日", "2027-11-01"),
    ],
)
def test_dates_are_typed_in_the_language(language, typed, meant):
    with writing(language):
        assert date.fromordinal(parse_date(GREGORIAN, typed, TODAY)).isoformat() == meant


@pytest.mark.parametrize(
    ("language", "typed", "complaint"),
    [
        ("de", "Freitag, 15. März", "15. März 2027 falls on Montag, not on Freitag"),
        ("de", "32. März", "names no day of März"),
        ("de", "irgendwann", "like '10. März 2027'"),
        ("es", "5/3/2027", "could be 3 May 2027 or 5 de marzo 2027"),
    ],
)
def test_a_date_in_doubt_is_refused(language, typed, complaint):
    with writing(language), pytest.raises(CompanionError) as refusal:
        parse_date(GREGORIAN, typed, TODAY)
    with writing(language):
        assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("language", "typed", "month"),
    [("de", "Oktober 2027", 10), ("de", "nächster Monat", 4), ("ja", "2027年11月", 11)],
)
def test_months_are_typed_in_the_language(language, typed, month):
    with writing(language):
        found = date.fromordinal(parse_month(GREGORIAN, typed, TODAY))
    assert (found.year, found.month) == (2027, month)


@pytest.mark.parametrize(
    ("language", "typed", "days"),
    [
        ("de", "3 Tage", 3),
        ("de", "in 2 Wochen", 14),
        ("de", "eine Woche und zwei Tage", 9),
        ("de", "a week", 7),
        ("de", "vor 3 Tagen", None),
        ("de", "1,5 Tage", None),
        ("de", "-3 Tage", None),
        ("de", "15. März", None),
        ("ru", "через 3 дня", 3),
        ("ru", "через неделю", 7),
        ("ja", "３日後", 3),
        ("ja", "十五日間", 15),
        ("ja", "3日前", None),
        ("ja", "明日", None),
        ("ja", "2027年3月15日", None),
    ],
)
def test_spans_are_typed_in_the_language(language, typed, days):
    with writing(language):
        assert parse_span(GREGORIAN, typed, TODAY) == days


@pytest.mark.parametrize(
    ("language", "typed", "hour"),
    [("de", "Mittag", 12), ("de", "um 8 Uhr abends", 20), ("ja", "午後3時30分", 15.5)],
)
def test_times_of_day_are_typed_in_the_language(language, typed, hour):
    with writing(language):
        assert hour_of(typed) == hour


def test_a_gms_names_are_kept_and_win():
    with writing("de"):
        day = parse_date(OWN, "3 Morgen 5", TODAY)
        assert DateWording(OWN).label(day) == "3. Morgen 5"
        assert DateWording(OWN).label(parse_date(OWN, "3 March 5", TODAY)) == "3. March 5"


def test_a_seasons_date_is_typed_in_the_language_and_kept_as_a_label():
    tables = read_tables(bundled("config") / "tables" / "temperate.toml")
    with writing("de"):
        change = spelled(SeasonChange("spring", "1. März", "", "20. März"), GREGORIAN, tables)
    assert change == SeasonChange("spring", "1 March", "", "20 March")


def test_what_is_stored_is_the_same_in_every_language():
    dates = GameDates(GREGORIAN, TODAY)
    anchor = dates.anchor(5)
    with writing("de"):
        assert dates.anchor(5) == anchor
        with pytest.raises(CompanionError):
            parse_stored_date(GREGORIAN, "5.3.2027", TODAY)


@pytest.mark.parametrize("calendar", [GREGORIAN, TIDEWHEEL], ids=["earth", "tide"])
def test_every_name_of_a_bundled_calendar_is_a_message(calendar):
    leap_days = [leap for month in calendar.months for leap in month.leap_days if leap.name]
    named = *calendar.months, *calendar.seasons, *calendar.moons, *calendar.festivals, *leap_days
    dated = {f"{{day}} {month.name}" for month in calendar.months if month.days > 1}
    messages = BY_MONTHS[tuple(month.name for month in calendar.months)]
    assert {*calendar.week, *(each.name for each in named), *dated} <= set(messages)


def test_figures_take_the_languages_marks():
    with writing("de"):
        assert [Units.METRIC.distance(1500), percent(0.25)] == ["1,5 km", "25 %"]
    with writing("fr"):
        assert time_text("06:30") == "06 h 30"
    with writing("ja"):
        assert commas(["雨", "", None, "雪"]) == "雨、雪"


@pytest.mark.parametrize("width", range(34, 60, 3))
def test_japanese_is_wrapped_by_columns_and_no_line_opens_with_a_stop(width):
    text = (
        "朝から冷たい雨が降り続き、道はぬかるんでいる。「北風」が強まり、気温は12 °Cまで下がった。"
        * 2
    )
    lines = list(as_text([Line(text, "天気"), Grid((), [("3月15日", text)])], width))
    assert max(map(cells, lines)) <= width
    assert not [line for line in lines if line.lstrip()[0] in "、。」" or line[-1] == "「"]
    assert "".join(lines).replace(" ", "") == f"天気{text}3月15日{text}".replace(" ", "")


def test_an_apostrophe_may_join_a_number_to_its_unit(user):
    user.run("init Valle --clock table --date '1 July 1925'")
    user.run("config set language it")
    user.run("next")
    for span, last_day in ("un'ora", 0), ("un giorno e un’ora", 1):
        [pin] = user.json(f'pin 5 --for "{span}"')
        assert (pin["last_day"], pin["until_period"]) == (last_day, "dawn")
    with speaking(bundled_catalogue("it")):
        assert hour_of("all'una di notte") == 1


def german_seasons(user, changes):
    report = user.json(f"calendar seasons {changes}")
    return [(span["name"], span["first"], span["table"]) for span in report["seasons"]]


def test_bundled_seasons_are_shown_and_changed_by_their_translated_names(user):
    user.run("init Tal --clock table")
    user.run("config set language de")
    assert german_seasons(user, "'Sommer=1. Juni' Herbst=Winter") == [
        ("Frühling", "20. März", "Frühling"),
        ("Sommer", "1. Juni", "Sommer"),
        ("Herbst", "22. September", "Winter"),
        ("Winter", "21. Dezember", "Winter"),
    ]


def test_assumed_seasons_stay_translated_once_they_are_changed(user):
    path = user.folder / "moor.toml"
    path.write_text('week = ["Tag"]\nmonths = [{ name = "Ried", days = 360 }]\n', "utf-8")
    user.run(["init", "Moor", "--clock", "table", "--calendar", str(path)])
    user.run("config set language de")
    assert german_seasons(user, "Sommer=Ried")[0] == ("Sommer", "1. Ried", "Sommer")
    assert user.run("calendar").startswith("Ried 1 · Home · Sommer")
