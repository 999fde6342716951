// A page that takes the table's place, such as its settings, keeps the X-card and the signals.
import "./table/swaps.js";
import "./table/presses.js";
import "./table/menus.js";

document.addEventListener("click", ({ target }) => {
  const module = target.closest("[data-opens]")?.dataset.opens;
  if (module) location.assign(`${document.body.dataset.table}#${module}`);
});

document.addEventListener("DOMContentLoaded", () => (document.body.dataset.ready = ""));
