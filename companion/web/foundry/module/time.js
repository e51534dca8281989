// Foundry's game time, in the weather's steps: three to a day, and 0 at the first dawn.
//
// The `follow` setting has `offset`, which turns Foundry's step into the weather's, and `handled`,
// the step of Foundry's that was last acted on. So an undo stands until Foundry's time moves again.
// Its `party` is the one that was last in step with Foundry.

const LONGEST_JUMP = 31 * 3; // a longer one is more likely a calendar being set than a journey

function foundryDays() {
  // @ts-ignore: Foundry 12 has no calendar.
  const { hoursPerDay = 24, minutesPerHour = 60, secondsPerMinute = 60 } = game.time.calendar?.days ?? {};
  // Pathfinder's world clock starts at the time of day when the world was made.
  const start = (game.pf2e?.worldClock?.worldCreatedOn?.toSeconds() || 0) % 86_400;
  return (game.time.worldTime + start) / (hoursPerDay * minutesPerHour * secondsPerMinute);
}

// Dawn, midday and dusk fall at the quarters of the day.
export function foundryStep() {
  const day = Math.floor(foundryDays());
  return day * 3 + Math.floor((foundryDays() - day) * 4) - 1;
}

// Makes Foundry's day the weather's day. After dusk, the small hours belong to the same night.
export function fromHere({ step, party }) {
  const foundryDay = Math.floor(step % 3 === 2 ? foundryStep() / 3 : foundryDays());
  return { offset: (Math.max(0, Math.floor(step / 3)) - foundryDay) * 3, handled: null, party };
}

// Compares Foundry's time with the table's, or gives null if it is not followed.
export function gap(follow, gm) {
  if (follow.offset === undefined || !gm?.table_clock) return null;
  const at = foundryStep();
  const step = at + follow.offset;
  const ahead = step - gm.step;
  // Another party has not lived through the days that Foundry's time ran for the last one.
  const longest = follow.party === gm.party ? LONGEST_JUMP : 3;
  return { at, step, ahead, tooFar: ahead > longest, behind: ahead < -3, moved: at !== follow.handled };
}
