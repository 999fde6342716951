// Nobody can scroll a TV. A fecht or a match shrinks as far as its words can be read across a
// room, and then its lists say how much they leave out. A match that is still too large shrinks on.
const LEGIBLE_ZOOMS = [1, 0.95, 0.9, 0.85, 0.8, 0.75];
const SMALL_ZOOMS = [0.7, 0.65, 0.6, 0.55, 0.5, 0.45];
const LISTS = ".fecht-turn, .fecht-slots .rows, .fecht-ladder, .fecht-sides ul, .roster";
const SLOTS_WORTH = 6; // The slots may be so many times as tall as another list before they yield.
const MARKS = ["data-left-out", "data-earlier", "data-later"];

const stage = document.querySelector(".stage");
let frame;

const fits = () => stage.scrollHeight <= stage.clientHeight + 1;
const shownIn = (list) => [...list.children].filter((item) => !item.hasAttribute("data-left-out"));

function fitsAt(zoom) {
  stage.style.setProperty("--zoom", zoom);
  return fits();
}

// Of two columns side by side, only the longer makes the board too tall.
function addsHeight(list) {
  const column = list.closest(".fecht-columns > *");
  if (!column || getComputedStyle(column.parentNode).gridTemplateColumns.split(" ").length === 1) return true;
  return [...column.parentNode.children].every((other) => other.offsetHeight <= column.offsetHeight);
}

function listToShorten() {
  const weight = (list) => list.offsetHeight / (list.closest(".fecht-slots") ? SLOTS_WORTH : 1);
  const lists = [...stage.querySelectorAll(LISTS)].filter((list) => list.offsetHeight && shownIn(list).length > 1);
  return lists.filter(addsHeight).sort((one, other) => weight(other) - weight(one))[0];
}

// Leaves out what is farthest from the first item that is still to come, or else from the last.
function shorten(list) {
  const shown = shownIn(list);
  const current = list.querySelector("[aria-current]") ?? shown.find((item) => !item.matches(".past, .done, .resolved, .cancelled"));
  const at = current ? shown.indexOf(current) : shown.length - 1;
  const [item, end] = at > shown.length - 1 - at ? [shown[0], "earlier"] : [shown.at(-1), "later"];
  item.toggleAttribute("data-left-out", true);
  list.dataset[end] = Number(list.dataset[end] ?? 0) + 1;
}

function fit() {
  stage.removeAttribute("data-crowded");
  for (const mark of MARKS) {
    for (const marked of stage.querySelectorAll(`[${mark}]`)) marked.removeAttribute(mark);
  }
  if (LEGIBLE_ZOOMS.some(fitsAt)) return;
  stage.toggleAttribute("data-crowded", true);
  if (LEGIBLE_ZOOMS.some(fitsAt)) return;
  for (let list = listToShorten(); list && !fits(); list = listToShorten()) {
    // A tenth at a time, since a TV is slow to measure the board again.
    for (let count = Math.ceil(shownIn(list).length / 10); count; count--) shorten(list);
  }
  if (!fits() && stage.querySelector(".match")) SMALL_ZOOMS.some(fitsAt);
}

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

document.addEventListener("table:updated", fitSoon);
stage.addEventListener("load", fitSoon, true); // A panel may bring its own stylesheets.
new ResizeObserver(fitSoon).observe(stage.parentNode);
