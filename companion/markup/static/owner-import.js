// Pasting or uploading tables. The files stay here, and are read again after each choice.

import { ask, follow, reasonOf, withQuery } from "./owner.js";
import { $, say, words } from "./table.js";

const page = $("#import");
const shown = $("#understood");
let files = [];
let picks = [];
let corrections = [];
let isSound = false; // what is shown is what the boxes say
let queue = Promise.resolve();

const inTurn = (work) => (queue = queue.then(work));

function send(address, latest) {
  if (new Blob(files).size > page.dataset.limit) throw new Error(words("tooLarge", { limit: page.dataset.limit / 1e6 }));
  const choices = {
    picks,
    corrections,
    stepping: $("#stepping").value || null,
    one_throw: $("#one-throw").checked,
    as_seasons: $("#as-seasons").checked,
  };
  const others = files.slice(1).map(({ name, size }) => [name, size]);
  const query = { file: files[0].name, name: $("#import-name").value, reading: JSON.stringify({ choices, latest, others }) };
  return ask(withQuery(address, Object.entries(query)), new Blob(files));
}

// After a refusal the boxes stay as they were typed, so that the next change can mend it.
async function read(latest) {
  const asked = picks;
  try {
    const { html } = await send(page.dataset.read, latest);
    if (asked !== picks) return; // drawing this would take off a tick that came meanwhile
    const focused = document.activeElement.id;
    if (latest) corrections.push(latest);
    shown.innerHTML = html;
    document.getElementById(focused)?.focus({ preventScroll: true });
    say($("#import-fault"), "");
    isSound = Boolean($(".season", shown));
  } catch (error) {
    say($("#import-fault"), reasonOf(error));
    isSound = false;
  }
  $("#keep").disabled = !isSound;
  $("#take-back").hidden = !corrections.length;
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.value !== field.defaultValue;
}

function correctionIn(form) {
  const changed = [...form.elements].filter(isChanged);
  if (!changed.length) return undefined;
  const correction = { ...form.dataset };
  const add = (key, value) => (correction[key] ??= []).push(value);
  for (const { name, value, checked, dataset } of changed) {
    if (name === "rolls") add(name, [dataset.result, value]);
    else if (name === "weird") add(checked ? "weird" : "mundane", dataset.result);
    else if (name === "give" || name === "keep") add(name, value);
    else if (name === "seasons") correction.seasons = value.split(",").filter((each) => each.trim());
    else correction[name] = value;
  }
  return correction;
}

// Corrections name results that may now be gone. What is kept from players stays kept.
function readAfresh() {
  corrections = corrections.filter(({ keep }) => keep).map(({ keep }) => ({ keep }));
  return read();
}

function begin(chosen, name) {
  [files, picks, corrections] = [chosen, [], []];
  $("#how-read").reset();
  $("#import-name").value = name;
  $("#keep").disabled = true;
  shown.replaceChildren();
  showImport(true);
  inTurn(() => read());
}

function showImport(isShown) {
  page.hidden = !isShown;
  $("#sets").hidden = isShown;
  window.scrollTo(0, 0);
}

page.addEventListener("change", ({ target }) => {
  if (target.id === "import-name") return;
  if (target.name === "picks") picks = [...shown.querySelectorAll("[name=picks]:checked")].map(({ value }) => value);
  const isCorrection = shown.contains(target.form);
  const latest = isCorrection ? correctionIn(target.form) : undefined;
  inTurn(() => (isCorrection ? read(latest) : readAfresh()));
});

// These forms are not orders, so table.js must not send them.
function onSubmit(within, work) {
  within.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    work?.(event.target.elements);
  });
}

onSubmit(page);
onSubmit($("#paste"), ({ name, text }) => begin([new File([text.value], "pasted.txt")], name.value));
$("#files").onchange = ({ target }) => {
  if (target.files.length) begin([...target.files], target.files[0].name.replace(/\.\w+$/, "").slice(0, 80));
  target.value = ""; // so that the same file can be chosen again
};
$("#upload").onclick = () => $("#files").click();
$("#give-up").onclick = () => showImport(false);
$("#take-back").onclick = () =>
  inTurn(() => {
    corrections.pop();
    return read();
  });
$("#keep").onclick = () =>
  inTurn(async () => {
    try {
      if (isSound) follow(await send(page.dataset.keep));
    } catch (error) {
      say($("#import-fault"), reasonOf(error));
    }
  });
