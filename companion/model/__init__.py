"""Campaigns, regions, checks and the GM's edits, as plain values with no SQL."""

from companion.model.actions import Action
from companion.model.campaign import Campaign, Clock, Hemisphere, Options, Region, Role, Segment
from companion.model.edits import Pin
from companion.model.record import Check, Inputs, Lack, Override, Turn
