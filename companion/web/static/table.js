// The server draws every page. This keeps it current, and sends its forms to the JSON API.

const SETTLE = 500; // ms after an order in which another press is taken for a double tap
const PATIENCE = 15_000; // ms to wait for a look at the game
const $ = (selector, within = document) => within.querySelector(selector);
const position = () => $("[data-position]")?.dataset.position;
const live = (page) => [...page.querySelectorAll("[data-live]")];

// Each part as the server last sent it, so that an unchanged one keeps its focus and scroll.
const served = new Map(live(document).map((part) => [part.id, part.outerHTML]));
let latestLook = 0;
let busy = false;
let overtakenAt = -Infinity; // when a move from elsewhere last appeared here
let toastTimer;

async function look() {
  const mine = ++latestLook;
  let trouble = "";
  try {
    const reply = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (mine !== latestLook) return; // a slow reply must not undo a newer one
    if (reply.ok) live(page).forEach(replace);
    else trouble = $("#sentence", page).textContent;
  } catch {
    trouble = "Out of touch with the server, so this may be out of date. Trying again.";
  }
  $("#offline").hidden = !trouble;
  if ($("#offline").textContent !== trouble) $("#offline").textContent = trouble;
}

function replace(part) {
  if (served.get(part.id) === part.outerHTML) return;
  served.set(part.id, part.outerHTML);
  const old = document.getElementById(part.id);
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceWith(part);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function follow(seconds) {
  document.addEventListener("visibilitychange", () => document.hidden || look());
  for (;;) {
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
    if (document.hidden || busy) continue;
    const before = position();
    await look();
    if (position() !== before && !busy) overtakenAt = performance.now();
  }
}

// Sentences come from the server with commands in backticks. They are only ever set as text.
function say(where, sentence) {
  const parts = sentence.split("`").map((text, index) => {
    return Object.assign(document.createElement(index % 2 ? "code" : "span"), { textContent: text });
  });
  where.replaceChildren(...(sentence ? parts : []));
}

function toast(sentence, bad = false) {
  say($("#toast"), sentence);
  $("#toast").classList.toggle("bad", bad);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say($("#toast"), ""), bad ? 10_000 : 5000);
}

async function send(form, button, fields) {
  const dialog = form.closest("dialog");
  const refuse = (sentence) => (dialog ? say($(".error", dialog), sentence) : toast(sentence, true));
  try {
    // Quoting the position that this screen shows makes a repeated order do nothing.
    const expected = position();
    const reply = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...Object.fromEntries(fields), expected }),
    });
    const result = await reply.json();
    if (!reply.ok) return refuse(result.error);
    dialog?.close();
    form.reset();
    const done = result.undone ? `Took back \`${result.undone}\`.` : (button?.dataset.done ?? form.dataset.done);
    toast([done, decodeURIComponent(reply.headers.get("Companion-Note") ?? "")].join(" ").trim());
  } catch {
    refuse("The server did not answer; check whether that was done before you try again.");
  }
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const fields = [...new FormData(form, button)].filter(([, value]) => value !== "");
  if (form.method === "get") {
    location.search = new URLSearchParams(fields);
  } else if (performance.now() - overtakenAt < SETTLE && !form.closest("dialog")) {
    // The finger was already on its way to the button as it read before.
    toast("Someone else has just moved; look again before you do.", true);
  } else if (!busy) {
    busy = document.body.ariaBusy = true;
    const settled = new Promise((wake) => setTimeout(wake, SETTLE));
    await send(form, button, fields);
    await Promise.all([look(), settled]);
    busy = document.body.ariaBusy = false;
  }
});

document.addEventListener("click", ({ target }) => {
  const { open, close, print, weather } = target.closest("button")?.dataset ?? {};
  if (print !== undefined) window.print();
  if (close !== undefined) target.closest("dialog").close();
  if (open) {
    const dialog = document.getElementById(open);
    if (weather) $("[name=weather]", dialog).value = weather;
    say($(".error", dialog), "");
    dialog.showModal();
    document.activeElement.select?.();
  }
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.repeat || $("dialog[open]") || !/^[a-z]$/i.test(event.key)) return;
  const button = $(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
  if (button) {
    event.preventDefault(); // or the letter would land in the form that it opens
    button.click();
  }
});

if (document.body.dataset.every) follow(Number(document.body.dataset.every));
