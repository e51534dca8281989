// The land picker, and the New campaign page, whose calendar and land bear on each other.

import { ask, element, fill, paragraphs } from "./owner.js";
import { $, filledIn, words } from "./table.js";

const SHAPES_THE_LAND = ".land *, .found, .found *, [name=kind], [name=units], [name=hemisphere]";

// Gives what the form says of its land, or nothing while a town is still to be chosen.
function chosenLand(form) {
  const fields = Object.fromEntries(filledIn(form));
  return fields.tables || fields.like_place ? fields : null;
}

async function showLand(form) {
  const { land_from: [fromList], list, real } = form.elements;
  list.disabled = !fromList.checked;
  real.disabled = fromList.checked;
  const box = $(".land-shown", form);
  const fields = chosenLand(form);
  if (!fields) {
    box.asked = null;
    box.replaceChildren();
    return;
  }
  if (!box.children.length) box.append(element("p", { className: "quiet", textContent: words("looking") }));
  box.ariaBusy = true;
  const drawing = fill(box, $("[data-land]", form).dataset.land, fields);
  const mine = box.asked;
  await drawing;
  if (box.asked !== mine) return;
  box.ariaBusy = false;
  // Only now, so that a town's thirty years are fetched once.
  if (form.id === "new") showSeasons(form);
}

function showSeasons(form) {
  const fields = chosenLand(form);
  if (fields) fill($("#seasons"), "api/seasons", fields);
}

function choose(select, name) {
  if (![...select.options].some((option) => option.value === name)) select.add(new Option(name), 0);
  select.value = name;
}

function leadThroughSetUp(form) {
  const { calendar, tables, units } = form.elements;
  const usual = tables.value;
  let offered = usual;

  // A calendar's own climate becomes the land, unless the GM has chosen one herself.
  async function offerItsLand() {
    const own = await ask("api/calendars/land", { name: calendar.value }).catch(() => ({}));
    const chosen = tables.value;
    choose(tables, own.tables || usual);
    if (chosen === offered) offered = tables.value;
    else tables.value = chosen;
    if (tables.value === chosen) showSeasons(form);
    else showLand(form);
  }

  if (units.closest("[data-own-units]") && navigator.language === "en-US") units.value = "imperial";
  calendar.addEventListener("change", () => {
    $("#calendar-notes").replaceChildren();
    offerItsLand();
  });
  $("#own-calendar form").addEventListener("answered", (event) => {
    event.preventDefault();
    choose(calendar, event.detail.name);
    $("#calendar-notes").replaceChildren(...paragraphs(event.detail.html));
    $("#own-calendar").close();
    offerItsLand();
  });
  showLand(form);
}

for (const picker of document.querySelectorAll("[data-land]")) {
  const form = picker.closest("form");
  const dialog = form.closest("dialog");
  form.addEventListener("change", ({ target }) => target.matches(SHAPES_THE_LAND) && showLand(form));
  if (dialog) new MutationObserver(() => dialog.open && showLand(form)).observe(dialog, { attributeFilter: ["open"] });
  else leadThroughSetUp(form);
}
