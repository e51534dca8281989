// Fits the panel to its frame, by giving up one detail after another.

import { $ } from "./table.js";

const SMALLEST = 9; // px, of the type

const hide = (part) => (part.hidden = true);
const size = (pixels) => (part) => (part.style.fontSize = `${pixels}px`);
const cutTo = (lines) => (part) => {
  part.classList.add("cut");
  part.style.webkitLineClamp = lines;
};
const downFrom = (most, least) => Array.from({ length: most - least + 1 }, (_, step) => most - step);

// What matters least comes first. Of several parts of one kind, the last goes first.
const SAVINGS = [
  [".rule", hide],
  [".credit", hide],
  [".hours", hide],
  [".today", hide],
  [".lingering", hide],
  [".ground", hide],
  [".air", hide],
  [".effects li", hide],
  [".picture", (part) => part.classList.add("low")],
  ...downFrom(14, 13).map((pixels) => ["#now", size(pixels)]),
  ...downFrom(30, 2).map((lines) => ["blockquote", cutTo(lines)]),
  [".told", hide],
  [".picture", hide],
  [".when", hide],
  ...downFrom(12, SMALLEST).map((pixels) => ["#now", size(pixels)]),
  [".figures", cutTo(1)],
  [".figures", hide],
  ...downFrom(10, 1).map((lines) => ["h2, #sentence", cutTo(lines)]),
];

function fit() {
  const panel = $("#now");
  for (const part of [panel, ...panel.querySelectorAll("[hidden], .cut, .low")]) {
    part.hidden = false;
    part.classList.remove("cut", "low");
    part.removeAttribute("style");
  }
  for (const [parts, save] of SAVINGS) {
    for (const part of [...document.querySelectorAll(parts)].reverse()) {
      if (panel.scrollHeight <= panel.clientHeight) return;
      save(part);
    }
  }
}

// The body's box changes with the frame, and with the room that a message takes.
new ResizeObserver(fit).observe(document.body);
document.addEventListener("redrawn", fit);
fit();
