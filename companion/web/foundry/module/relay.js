// Runs in a GM's browser: asks Weather Companion for the weather, and passes it on to the world.

import { ask, forgetLink, linkIn, savedLink, saveLink } from "./link.js";
import { fromHere, gap } from "./time.js";
import { escaped, ID, say, share } from "./world.js";

const SETTLE = 750; // milliseconds for another tab's claim to arrive
const TAB = String(Math.random());

// For this GM's window alone. `trouble` is about the link, and `said` about the last order.
export const state = { news: /** @type {any} */ (null), trouble: "", said: "" };

let queue = Promise.resolve();
let overdue = false;

// Does one thing at a time, so that a slow answer cannot overtake a newer one.
function inTurn(work) {
  queue = queue.then(work).catch(console.error);
  return queue;
}

export const poll = () => inTurn(() => refresh(false));

// Carries out a GM's order, and shares its result at once.
const order = (work) =>
  inTurn(async () => {
    state.said = "";
    await work().catch((error) => (state.said = error.message));
    await refresh(true);
  });

export const connect = (text) =>
  order(async () => {
    const link = linkIn(text);
    const news = await ask(link, "foundry");
    saveLink(link);
    if (news.campaign === game.settings.get(ID, "weather").campaign) return;
    await game.settings.set(ID, "follow", {});
    await game.settings.set(ID, "weather", { campaign: news.campaign });
  });

export const forget = () => order(async () => forgetLink());
export const chooseRegion = (tag) => order(() => game.settings.set(ID, "region", tag));
export const follow = (wanted) => order(() => game.settings.set(ID, "follow", wanted ? fromHere(state.news.gm) : {}));

// The position is the one that the GM was shown, so two GMs who press together make one move.
export const moveOn = (position, step) => order(() => move(position, step));

async function move(expected, step) {
  state.said = (await ask(savedLink(), "foundry/move", { expected, step })).join(" ");
}

async function refresh(ordered) {
  try {
    await relay(ordered);
    if (state.trouble) Object.assign(state, { trouble: "", said: "" });
  } catch (/** @type {any} */ error) {
    if (!state.trouble) ui.notifications.warn(escaped(error.message));
    Object.assign(state, { news: null, trouble: error.message });
  }
}

async function relay(ordered) {
  const shared = sharedJson();
  await look();
  // The active GM goes first. Another steps in a round later, since that one may have no link.
  const mayAct = ordered || overdue || game.users.activeGM?.id === game.user.id;
  overdue = Boolean(state.news) && (isNew() || Boolean(timeGap()?.moved));
  if (!(overdue && mayAct)) return;
  overdue = false;
  await keepTime();
  // What another tab has shared in the meantime may be newer than what this one was told.
  if (isNew() && (await claimTurn()) && sharedJson() === shared) await share(forPlayers());
}

async function look() {
  const link = savedLink();
  state.news = link && (await ask(link, "foundry"));
  const { campaign } = game.settings.get(ID, "weather");
  if (link && campaign !== undefined && campaign !== state.news.campaign) throw new Error(say("otherCampaign"));
}

// One GM can have several tabs, and Foundry has no lock. Of those that claim at once, the last wins.
async function claimTurn() {
  await game.settings.set(ID, "turn", TAB);
  await new Promise((resolve) => setTimeout(resolve, SETTLE));
  return game.settings.get(ID, "turn") === TAB;
}

export const timeGap = () => gap(game.settings.get(ID, "follow"), state.news?.gm);

async function keepTime() {
  const found = timeGap();
  if (!found?.moved) return;
  if (found.ahead > 0 && !found.tooFar) {
    const refusal = await move(state.news.gm.position, found.step).catch((error) => error);
    await look();
    if (refusal && state.news.gm.step < found.step) { // or else another tab has made the move
      state.said = refusal.message;
      return;
    }
  }
  const followed = game.settings.get(ID, "follow");
  const party = found.tooFar ? followed.party : state.news.gm.party;
  await game.settings.set(ID, "follow", { ...followed, handled: found.at, party });
}

// A region that has been removed or made secret gives way to the first.
function forPlayers() {
  const { campaign, credit, regions } = state.news;
  return { campaign, credit, ...(regions.find(({ tag }) => tag === game.settings.get(ID, "region")) ?? regions[0]) };
}

const sharedJson = () => JSON.stringify(game.settings.get(ID, "weather"));
const isNew = () => JSON.stringify(forPlayers()) !== sharedJson();
