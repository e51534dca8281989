"""Notes on what several tools have and no calendar here can, for `CalendarDraft.drop`."""

from companion.messages import Message

ERAS = Message("Dropped the eras: {names}.")
YEAR_NAMES = Message("Dropped the names of years: {names}.")
OWN_WEEKS = Message("Dropped the own week of: {names}.")
LOCATIONS = Message("Dropped the weather of locations: {names}.")
STRAY_LEAP_DAYS = Message("Dropped leap days in no month: {names}.")
