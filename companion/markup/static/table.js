// The server draws every page. This keeps it current, and sends its forms to the JSON API.
//
// <body data-every>     seconds between two looks at the server
// <body data-address>   this page's query, in a form that outlasts a renaming
// id and data-live      a part that is replaced when the server draws it differently
// data-position         quoted with each order, so that one made on an old page does nothing
// data-region           the region shown; an order that names a region is for the one it was pressed on
// <form method=post>    an order; data-done is said afterwards
// data-patience         seconds to wait for an order, on its form or around it
// <button data-open>    opens that dialog afresh; data-close closes it, and data-print prints
// aria-keyshortcuts     the letter that presses a button
//
// A page's own script can listen on the document for two events:
// "redrawn"             a look has replaced some part
// "sending"             an order's turn has come, and it can still be cancelled

const DOUBLE_TAP = 500; // ms
const REACTION = 500; // ms after a move from elsewhere in which a finger was already on its way
const SLOW = 2500; // ms without an answer after which the page says so
const PATIENCE = 10_000; // ms after which it gives a request up
const WAY_BACK = 1500; // ms of that which are left for an order's answer to arrive
const PRINT = "#print";

export const $ = (selector, within = document) => within.querySelector(selector);
const position = () => $("[data-position]")?.dataset.position;
const region = () => $("[data-region]")?.dataset.region;
const live = (page) => [...page.querySelectorAll("[data-live]")];
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
export const filledIn = (form, button) => [...new FormData(form, button)].filter(([, value]) => typeof value === "string" && value);

// Messages

let toastTimer;

// Gives a sentence from script_words.html, which is in the reader's language.
export function words(key, values = {}) {
  return $(`meta[name="words:${key}"]`).content.replace(/\{(\w+)\}/g, (place, name) => values[name]);
}

// Takes a sentence that the server has escaped, with its links. Any string stays text.
export const fromServer = (html) => html && document.createRange().createContextualFragment(html);

export const say = (where, sentence) => where.replaceChildren(...(sentence ? [sentence] : []));

function together(first, second) {
  if (!(first && second)) return first || second;
  const both = new DocumentFragment();
  both.append(first, " ", second);
  return both;
}

export const noteOf = (reply) => decodeURIComponent(reply.headers.get("Companion-Note-Html") ?? "");

export function toast(sentence, bad = false) {
  say($("#toast"), sentence);
  $("#toast").classList.toggle("bad", bad);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say($("#toast"), ""), bad ? 10_000 : 5000);
}

function showTrouble(sentence) {
  $("#offline").hidden = !sentence;
  if ($("#offline").textContent !== sentence) $("#offline").textContent = sentence;
}

// The style sheets leave this much room, so that a message hides nothing.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--messages", `${$("#messages").offsetHeight}px`);
}).observe($("#messages"));

// Following the server

// Each part as the server last sent it, so that an unchanged one is left alone.
const served = new Map(live(document).map((part) => [part.id, part.outerHTML]));
let looksBegun = 0;
let lookShown = 0;
let overtakenAt = -Infinity; // when a move from elsewhere last appeared here

// Ends when the page is current, or has said that it may not be. A late answer is still used.
function look() {
  const mine = ++looksBegun;
  const failed = () => mine > lookShown && showTrouble(words("outOfTouch"));
  return Promise.race([fetchPage(mine).catch(failed), pause(SLOW).then(failed)]);
}

async function fetchPage(mine) {
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (mine < lookShown) return; // a slow reply must not undo a newer one
  if ($("[data-dead-link]", page)) return location.reload(); // or the old weather would stay on show
  showTrouble(reply.ok ? "" : $("#sentence", page).textContent);
  lookShown = mine;
  keepAddress(page);
  const changed = live(page).filter((part) => served.get(part.id) !== part.outerHTML);
  if (!changed.length) return;
  const before = position();
  changed.forEach(replace);
  if (position() !== before && !orders.length) overtakenAt = performance.now();
  document.dispatchEvent(new Event("redrawn"));
}

function keepAddress(page) {
  const { address } = page.body.dataset;
  if (address && address !== (location.search || "?")) history.replaceState(null, "", address + location.hash);
}

function replace(part) {
  const old = document.getElementById(part.id);
  if (!old) return;
  served.set(part.id, part.outerHTML);
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  const scrolled = [old, ...old.querySelectorAll("[id]")]
    .filter((box) => box.scrollTop)
    .map(({ id, scrollTop, scrollHeight }) => ({ id, scrollTop, scrollHeight }));
  old.replaceWith(part);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  for (const { id, scrollTop, scrollHeight } of scrolled) {
    const box = document.getElementById(id);
    // A reversed list grows at its top.
    if (box) box.scrollTop = scrollTop + (box.reversed ? box.scrollHeight - scrollHeight : 0);
  }
}

// No later look counts, so a server that was stopped on purpose is not reported as lost.
export const stopFollowing = () => (lookShown = Infinity);

async function follow(seconds) {
  document.addEventListener("visibilitychange", () => document.hidden || look());
  while (lookShown < Infinity) {
    await pause(seconds * 1000);
    if (!document.hidden) await look();
  }
}

// Orders

const orders = []; // the one on its way, and then those that wait for it
let lastOrder = { at: -Infinity };
let pressingByKey = false;
let sent = Promise.resolve();

// Ends when every order so far has been answered, and the page has looked at the result.
export const allSent = () => sent;

function take(form, button) {
  const dialog = form.closest("dialog");
  const order = {
    form,
    button,
    dialog,
    action: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields: Object.fromEntries(filledIn(form, button)),
    region: region(),
    at: performance.now(),
  };
  order.words = JSON.stringify([order.action, order.fields]);
  const repeated = order.words === lastOrder.words && (orders.length || order.at - lastOrder.at < DOUBLE_TAP);
  if (orders.length && order.at - orders[0].at > SLOW) {
    toast(words("notCounted"), true);
  } else if (dialog ? orders.some((other) => other.form === form) : repeated && !pressingByKey) {
    toast(words("twice"));
  } else if (!dialog && order.at - overtakenAt < REACTION) {
    toast(words("overtaken"), true);
  } else {
    lastOrder = order;
    orders.push(order);
    if (orders.length === 1) sent = sendInTurn();
  }
}

async function sendInTurn() {
  document.body.ariaBusy = true;
  while (orders.length) {
    const [order] = orders;
    const sending = new CustomEvent("sending", { detail: order, cancelable: true });
    if (document.dispatchEvent(sending)) {
      const refusal = await send(order);
      if (refusal) {
        // Those behind it counted on its being done.
        tell(order, orders.splice(1).length ? together(refusal, words("dropped")) : refusal);
      }
      await look();
    }
    orders.shift();
  }
  document.body.ariaBusy = false;
}

function tell({ dialog }, sentence) {
  if (dialog?.open) say($(".error", dialog), sentence);
  else toast(sentence, true);
}

async function serverTime() {
  const reply = await fetch("/time", { signal: AbortSignal.timeout(PATIENCE) });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.json();
}

// Gives the reason if the order was not carried out.
async function send(order) {
  const { form, button, dialog, action, fields } = order;
  if (fields.region && order.region !== region()) return words("otherRegion");
  const patience = form.closest("[data-patience]")?.dataset.patience * 1000 || PATIENCE;
  const expected = position();
  const slow = setTimeout(() => tell(order, words("slow")), SLOW);
  let deadline;
  try {
    // The server refuses the order from then on, so it is not carried out after we have given up.
    deadline = (await serverTime()) + (patience - WAY_BACK) / 1000;
    const reply = await fetch(action, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Companion-Deadline": deadline },
      body: JSON.stringify({ ...fields, expected }),
      signal: AbortSignal.timeout(patience),
    });
    const result = await reply.json();
    if (!reply.ok) return fromServer(result.html);
    dialog?.close();
    form.reset();
    const done = button?.dataset.done ?? form.dataset.done;
    toast(together(done, fromServer(noteOf(reply))));
  } catch {
    return words(deadline ? "noAnswer" : "notDone");
  } finally {
    clearTimeout(slow);
  }
}

// Forms, dialogs and keys

const queryOf = (form, button) => `?${new URLSearchParams(filledIn(form, button))}`;
const asDrawn = new Map([...document.forms].map((form) => [form, queryOf(form)]));

// If the fields beside the button have changed, the page that they ask for is fetched first.
function printAsAsked(form) {
  if (!form || [asDrawn.get(form), location.search].includes(queryOf(form))) window.print();
  else if (form.reportValidity()) location.assign(queryOf(form) + PRINT);
}

function openAfresh(dialog, weather) {
  dialog.querySelectorAll("form").forEach((form) => form.reset());
  dialog.querySelectorAll(".error").forEach((error) => say(error, ""));
  if (weather) $("[name=weather]", dialog).value = weather;
  dialog.showModal();
  document.activeElement.select?.();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  if (form.method === "get") location.assign(queryOf(form, button) + new URL(form.action).hash);
  else take(form, button);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { open, close, print, weather } = button?.dataset ?? {};
  if (print !== undefined) printAsAsked(button.form);
  if (close !== undefined) target.closest("dialog").close();
  if (open) openAfresh(document.getElementById(open), weather);
});

// A remedy that is on this page is opened, or else shown. It is never pressed for the GM.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.remedy");
  const control = link?.pathname === location.pathname && document.getElementById(link.hash.slice(1));
  if (!control) return;
  event.preventDefault();
  $("dialog[open]")?.close();
  control.scrollIntoView({ block: "center" });
  control.focus({ focusVisible: true });
  if (control.dataset.open) control.click();
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const typing = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (modified || typing || event.repeat || $("dialog[open]") || !/^[a-z]$/i.test(event.key)) return;
  const button = $(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
  if (button) {
    event.preventDefault(); // or the letter would land in the form that it opens
    pressingByKey = true; // nobody presses a key twice by habit, as they click
    button.click();
    pressingByKey = false;
  }
});

if (location.hash === PRINT) {
  history.replaceState(null, "", location.search);
  // A refusal has no Print button, and is not worth the paper.
  if ($("[data-print]")) window.addEventListener("load", () => window.print());
}
// A refused field is shown, wherever the address would have scrolled to.
window.addEventListener("load", () => {
  const refused = $("[aria-invalid=true]");
  refused?.scrollIntoView({ block: "center" });
  refused?.focus();
});
keepAddress(document);
if (document.body.dataset.every) follow(Number(document.body.dataset.every));
