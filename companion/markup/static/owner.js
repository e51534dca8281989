// What the owner's pages need besides table.js, which still sends their plain forms.
//
// <form data-leaves>    an order that leads to a page, named here or by its answer; what it says is shown there
// <form data-limit>     its file is sent raw, and its fields in the address
// data-town             a town picker, whose box is data-sought
// data-part             a piece that is fetched after the page; data-again fetches it once more
// <button data-copy>    copies the read-only box of its section

import { $, filledIn, fromServer, noteOf, say, stopFollowing, toast, words } from "./table.js";

const NEWS = "news";

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Gives the server's answer, or throws its refusal.
export async function ask(address, body = {}) {
  const raw = body instanceof Blob;
  let reply, answer;
  try {
    reply = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
      body: raw ? body : JSON.stringify(body),
    });
    answer = await reply.json();
  } catch {
    throw new Error(words("noAnswer"));
  }
  if (!reply.ok) throw Object.assign(new Error(answer.error), { html: answer.html });
  return { html: [noteOf(reply)].filter(Boolean), ...answer };
}

export const reasonOf = (error) => fromServer(error.html) || error.message;

function paragraph(sentence, className = "") {
  const made = element("p", { className });
  say(made, sentence);
  return made;
}

export function withQuery(address, fields) {
  const url = new URL(address, location.href);
  for (const [name, value] of fields) url.searchParams.set(name, value);
  return url;
}

// Draws a piece that the server has filled in and escaped. Of two that overlap, the later wins.
export async function fill(box, address, body) {
  const mine = (box.asked = Symbol());
  const drawn = await ask(address, body).catch((error) => error);
  if (box.asked !== mine) return;
  if (drawn instanceof Error) box.replaceChildren(paragraph(reasonOf(drawn), "error"));
  else box.innerHTML = drawn.html;
}

// Orders that lead on

export const paragraphs = (lines) => lines.map((line) => paragraph(fromServer(line)));

function showNews(lines) {
  $("#news").replaceChildren(...paragraphs(lines));
  $("#news").hidden = !lines.length;
  if (lines.length) window.scrollTo(0, 0);
}

export function follow({ html, go }) {
  if (!go) return showNews(html);
  sessionStorage.setItem(NEWS, JSON.stringify(html));
  location.assign(go);
}

function send(form) {
  const action = form.getAttribute("action");
  if (!form.dataset.limit) return ask(action, Object.fromEntries(filledIn(form)));
  const [file] = $("[type=file]", form).files;
  if (file.size > form.dataset.limit) throw new Error(words("tooLarge", { limit: form.dataset.limit / 1e6 }));
  return ask(withQuery(action, [...filledIn(form), ["file", file.name]]), file);
}

async function leave(form, button) {
  const fault = $(".error[role=alert]", form);
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: button.dataset.busy ?? label });
  fault?.replaceChildren();
  try {
    const answer = await send(form);
    if (form.matches('[action^="api/stop"]')) stopFollowing();
    answer.go ??= form.dataset.leaves;
    if (form.dispatchEvent(new CustomEvent("answered", { detail: answer, cancelable: true }))) follow(answer);
    if (answer.go) return; // the button stays dead until the next page is here
  } catch (error) {
    if (fault) say(fault, reasonOf(error));
    else toast(reasonOf(error), true);
    fault?.scrollIntoView({ block: "nearest" });
  }
  Object.assign(button, { disabled: false, textContent: label });
}

// On the way down, so that table.js never sees these.
document.addEventListener(
  "submit",
  (event) => {
    if (!("leaves" in event.target.dataset)) return;
    event.preventDefault();
    event.stopPropagation();
    leave(event.target, event.submitter);
  },
  true,
);

// Towns

async function findTown(picker) {
  const town = $("[data-sought]", picker).value.trim();
  const found = $(".found", picker);
  if (!town || found.sought === town) return;
  found.sought = town;
  found.replaceChildren(paragraph(words("looking"), "quiet"));
  await fill(found, picker.dataset.town, { town });
  if (!$("input", found)) found.sought = null; // so that Find tries again
  found.dispatchEvent(new Event("change", { bubbles: true }));
}

function forgetTowns(within) {
  for (const found of within.querySelectorAll(".found")) {
    found.sought = found.asked = null;
    found.replaceChildren();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-sought]")) return;
  event.preventDefault();
  findTown(event.target.closest("[data-town]"));
});

document.addEventListener("reset", ({ target }) => {
  forgetTowns(target);
  target.classList.remove("changed");
});

document.addEventListener("input", ({ target }) => {
  target.closest(".setting")?.classList.add("changed");
  if (target.matches("[data-sought]")) forgetTowns(target.closest("[data-town]"));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-sought]")) findTown(target.closest("[data-town]"));
});

document.addEventListener("click", async ({ target }) => {
  const { find, copy, again } = target.closest("button")?.dataset ?? {};
  if (find !== undefined) findTown(target.closest("[data-town]"));
  if (again) fetchPart(document.getElementById(again));
  if (copy !== undefined) {
    const link = $("input[readonly]", target.closest("section"));
    try {
      await navigator.clipboard.writeText(link.value);
      toast(words("copied"));
    } catch {
      // Plain HTTP from another machine has no clipboard.
      link.closest("details")?.setAttribute("open", "");
      link.select();
      toast(words("selected"));
    }
  }
});

async function fetchPart(box) {
  box.ariaBusy = true;
  await fill(box, box.dataset.part);
  box.ariaBusy = false;
}

for (const zone of document.querySelectorAll("[data-own-zone]")) {
  zone.defaultValue = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
document.querySelectorAll("[data-part]").forEach(fetchPart);
showNews(JSON.parse(sessionStorage.getItem(NEWS)) ?? []);
sessionStorage.removeItem(NEWS);
// Going back would otherwise show the page as it was left, with its button dead.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
