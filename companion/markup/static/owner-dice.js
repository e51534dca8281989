// The editor's part for a season with dice of its own: its tables, their results, and walks.

import { element } from "./owner.js";
import { $, words } from "./table.js";

const editor = $("#editor");
const FLOWER = JSON.parse(editor.dataset.flower);
const DIRECTIONS = JSON.parse(editor.dataset.directions);
const BLANKS = JSON.parse(editor.dataset.blanks);
const ARROWS = { "": "•", n: "↑", ne: "↗", se: "↘", s: "↓", sw: "↙", nw: "↖" };

let tables, table, result, changed;

export const chosen = () => ({ table, result });

// `onChange` draws the rest of the editor again.
export function showDice(dice, onChange) {
  [tables, changed] = [dice, onChange];
  if (!tables.includes(table)) [table] = tables;
  if (!table.results.includes(result)) [result] = table.results;
  drawTable();
  drawResult();
}

function redraw() {
  showDice(tables, changed);
  changed();
}

const copyOf = (id) => $(id).content.firstElementChild.cloneNode(true);
const titleOf = (each) => each.title || words("tableNumber", { number: tables.indexOf(each) + 1 });
const isWeather = (each) => !each.same && !each.twice;
const isSubTable = (each) => tables.some(({ results }) => results.some(({ then }) => tables[then] === each));
const everyStep = () => [...table.steps, ...table.results.flatMap(({ steps }) => steps)];

export const resultLabel = (each) => words("resultNumber", { number: table.results.indexOf(each) + 1 });

// Which end is hot

// Says how far down the page a result is drawn.
const depth = (place) => (table.walk === "flower" ? FLOWER[place][0] + 2 * FLOWER[place][1] : place);

function hotEnd() {
  const weathers = table.results.map((each, place) => ({ ...each, depth: depth(place) })).filter(isWeather);
  const known = weathers.filter(({ warmth }) => warmth !== null).sort((a, b) => a.depth - b.depth);
  const follows = (sign, above, below) => sign * Math.sign(below.warmth - above.warmth) === Math.sign(below.depth - above.depth);
  const runs = (sign) => known.length === weathers.length && known.slice(1).every((each, at) => follows(sign, known[at], each));
  if (!known.length) return "none";
  return runs(1) ? "bottom" : runs(-1) ? "top" : "own";
}

function setHotEnd(end) {
  if (end === "own") return;
  table.results.forEach((each, place) => {
    each.warmth = end === "none" || !isWeather(each) ? null : depth(place) * (end === "top" ? -1 : 1);
  });
}

// The table

function drawTabs() {
  const tab = (each) => {
    const onclick = () => {
      table = each;
      redraw();
    };
    const textContent = (isSubTable(each) ? "↳ " : "") + titleOf(each);
    return element("button", { textContent, ariaPressed: each === table, onclick });
  };
  $("#table-tabs").replaceChildren(...tables.map(tab));
  $("#sub-table").hidden = !isSubTable(table);
  $("#together").hidden = isSubTable(table) || tables.filter((each) => !isSubTable(each)).length < 2;
}

function drawTable() {
  const isFlower = table.walk === "flower";
  $("#table-title").value = table.title;
  $("#table-dice").value = table.dice;
  $("#wraps").checked = table.wraps;
  $("#drop-table").hidden = tables.length === 1;
  $("#add-result").hidden = $("#results").hidden = isFlower;
  $("#flower").hidden = $("#compass").hidden = !isFlower;
  $("#results").classList.toggle("walk", Boolean(table.walk));
  $("#results").replaceChildren(...(isFlower ? [] : table.results.map(row)));
  $("#flower").replaceChildren(...(isFlower ? table.results.map(petal) : []));
  editor.querySelectorAll(".walk-only").forEach((part) => (part.hidden = !table.walk));
  editor.querySelectorAll(".no-walk").forEach((part) => (part.hidden = Boolean(table.walk)));
  drawSteps($("#steps"), table.steps);
}

function named(made, each) {
  const name = Object.assign($(".name", made), { value: each.boxes.name ?? "", ariaLabel: resultLabel(each) });
  name.oninput = () => (each.boxes.name = name.value);
  made.addEventListener("focusin", ({ target }) => {
    if (target.matches("button")) return;
    result = each;
    drawResult();
    changed();
  });
  return made;
}

function row(each, place) {
  const [made, number] = [copyOf("#result-row"), place + 1];
  const roll = Object.assign($(".roll", made), { value: each.roll, ariaLabel: words("totalsOf", { number }) });
  roll.oninput = () => (each.roll = roll.value);
  Object.assign($("button", made), {
    ariaLabel: words("dropResult", { number }),
    disabled: table.results.length === 1,
    onclick: () => dropResult(place),
  });
  return named(made, each);
}

function placed(hex, [q, r], radius) {
  hex.style.gridArea = `${2 * (r + radius) + q + 1} / ${3 * (q + radius) + 1} / span 2 / span 4`;
  return hex;
}

function petal(each, place) {
  const made = named(copyOf("#petal"), each);
  made.onclick = () => $(".name", made).focus();
  return placed(made, FLOWER[place], 2);
}

function dropResult(place) {
  table.results.splice(place, 1);
  for (const step of everyStep()) {
    if (step.to === place) step.to = null;
    else if (step.to > place) step.to -= 1;
  }
  if (table.start >= place) table.start = Math.max(table.start - 1, 0);
  redraw();
}

// A walk's steps

function moves(step) {
  const distances = new Set([-3, -2, -1, 1, 2, 3, step.by].filter(Boolean).sort((a, b) => a - b));
  const along = [...distances].map((by) => [words(by < 0 ? "up" : "down", { count: Math.abs(by) }), { by }]);
  const across = Object.keys(DIRECTIONS).map((direction) => [words(direction), { direction }]);
  const to = (each, place) => [words("goTo", { name: each.boxes.name || resultLabel(each) }), { to: place }];
  const isFlower = table.walk === "flower";
  return [[words("stay"), {}], ...(isFlower ? across : []), ...(isFlower && !step.by ? [] : along), ...table.results.map(to)];
}

function drawSteps(list, steps) {
  const line = (step) => {
    const made = copyOf("#step-row");
    const [roll, select] = [$(".roll", made), $("select", made)];
    const choices = moves(step).map(([label, move]) => [label, { direction: "", by: 0, to: null, ...move }]);
    const isNow = (move) => Object.keys(move).every((key) => move[key] === step[key]);
    select.append(...choices.map(([textContent, move]) => element("option", { textContent, selected: isNow(move) })));
    select.oninput = () => Object.assign(step, choices[select.selectedIndex][1]);
    roll.value = step.roll;
    roll.oninput = () => (step.roll = roll.value);
    $("button", made).onclick = () => {
      steps.splice(steps.indexOf(step), 1);
      redraw();
    };
    return made;
  };
  list.replaceChildren(...steps.map(line));
}

function drawCompass() {
  const point = ([direction, at]) => {
    const steps = table.steps.filter((step) => step.direction === direction && !step.by && step.to === null);
    const hex = element("div", { className: "hex" });
    hex.append(
      element("small", { textContent: ARROWS[direction], title: words(direction || "stay") }),
      element("b", { textContent: steps.map(({ roll }) => roll).join(", ") }),
    );
    return placed(hex, at, 1);
  };
  $("#compass").replaceChildren(...Object.entries({ "": [0, 0], ...DIRECTIONS }).map(point));
}

// The chosen result

const shown = () => [...$(table.walk === "flower" ? "#flower" : "#results").children];

function noteOn(each, place) {
  const notes = [
    each.same && words("same"),
    each.twice && words("twice"),
    each.then !== null && words("then", { title: titleOf(tables[each.then]) }),
    each.shift,
    table.walk && place === table.start && words("start"),
  ];
  return notes.filter(Boolean).join(" · ");
}

// Draws all that follows from the boxes, and leaves the boxes alone.
function drawMarks() {
  shown().forEach((made, place) => {
    const each = table.results[place];
    made.classList.toggle("chosen", each === result);
    made.classList.toggle("twin", each.weird);
    $(".note", made).textContent = noteOn(each, place);
  });
  $("#hot").value = hotEnd();
  drawTabs();
  drawCompass();
}

function drawResult() {
  const others = tables.map((each, place) => [titleOf(each), place]).filter(([, place]) => tables[place] !== table);
  $("#sub-tables").replaceChildren(...others.map(([textContent, value]) => element("option", { textContent, value })));
  $("#then").value = result.then ?? "";
  $("#does").value = result.same ? "same" : result.twice ? "twice" : "";
  $("#is-weird").checked = result.weird;
  $("#warmth").value = result.warmth ?? "";
  $("#shift").value = result.shift;
  $("#starts").checked = $("#starts").disabled = table.results[table.start] === result;
  drawSteps($("#own-steps"), result.steps);
  drawMarks();
}

export function showOdds(odds) {
  shown().forEach((made, place) => ($("output", made).textContent = odds[place] ?? ""));
}

// Changes

function addTable(kind) {
  table = structuredClone(BLANKS[kind]);
  tables.push(table);
  table.title = words("tableNumber", { number: tables.length });
  redraw();
  $("#table-title").focus();
  $("#table-title").select();
}

const setters = {
  "table-title": ({ value }) => (table.title = value),
  "table-dice": ({ value }) => (table.dice = value),
  wraps: ({ checked }) => (table.wraps = checked),
  "is-weird": ({ checked }) => (result.weird = checked),
  warmth: ({ value }) => (result.warmth = value === "" ? null : Number(value)),
  shift: ({ value }) => (result.shift = value),
  starts: () => (table.start = table.results.indexOf(result)),
  hot({ value }) {
    setHotEnd(value);
    drawResult();
  },
  does({ value }) {
    const end = hotEnd();
    Object.assign(result, { same: value === "same", twice: value === "twice" });
    if (value) Object.assign(result, { then: null, warmth: null });
    else setHotEnd(end);
    drawResult();
  },
  then({ value }) {
    result.then = value === "" ? null : value === "new" ? tables.length : Number(value);
    if (value) result.same = result.twice = false;
    if (value === "new") addTable("dice");
    else drawResult();
  },
};

editor.addEventListener("input", ({ target }) => {
  if (!target.closest(".dice-only")) return;
  setters[target.id]?.(target);
  drawMarks();
});

const newStep = () => ({ roll: "", direction: "", by: 0, to: null });

const actions = {
  "add-result"() {
    const end = hotEnd();
    const highest = Math.max(0, ...table.results.map(({ roll }) => Number(roll.match(/\d+\s*$/))));
    result = { ...structuredClone(BLANKS.dice.results[0]), boxes: {}, warmth: null, roll: table.walk ? "" : `${highest + 1}` };
    table.results.push(result);
    setHotEnd(end);
    redraw();
    $(".name", shown().at(-1)).focus();
  },
  "drop-table"() {
    if (!confirm(words("dropTable", { title: titleOf(table) }))) return;
    const place = tables.indexOf(table);
    tables.splice(place, 1);
    for (const each of tables.flatMap(({ results }) => results)) {
      if (each.then === place) each.then = null;
      else if (each.then > place) each.then -= 1;
    }
    redraw();
  },
  "add-step"() {
    table.steps.push(newStep());
    redraw();
    $("#steps > :last-child .roll").focus();
  },
  "add-own-step"() {
    result.steps.push(newStep());
    redraw();
    $("#own-steps > :last-child .roll").focus();
  },
};

editor.addEventListener("click", ({ target }) => {
  if (target.dataset.adds) addTable(target.dataset.adds);
  else actions[target.id]?.();
});
