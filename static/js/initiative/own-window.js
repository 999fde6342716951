// Where the storyteller's turn order sits. Its own window is this page with one module showing.
import { show } from "../table/views.js";

const MODULE = "turn-order";
const { body } = document;
const memory = `turn order sits ${location.pathname}`;
const isOwnWindow = body.dataset.only === MODULE;
const choices = () => document.querySelectorAll("[name=where-it-sits]");

export function sitsApart() {
  const may = body.dataset.role === "storyteller" && matchMedia("(width >= 960px)").matches;
  return may && !isOwnWindow && localStorage.getItem(memory) === "window";
}

// False if the browser blocks it, and then the dock serves.
function openWindow() {
  const own = open("", memory, "popup,width=440,height=860");
  if (own?.location.href === "about:blank") own.location = `${location.origin}${location.pathname}?only=${MODULE}`;
  own?.focus();
  return Boolean(own);
}

function tick() {
  const where = isOwnWindow || sitsApart() ? "window" : "dock";
  for (const choice of choices()) choice.checked = choice.value === where;
}

function leaveDock() {
  if (body.dataset.dock === MODULE) show({ dock: "" });
}

document.addEventListener("change", ({ target }) => {
  if (target.name !== "where-it-sits") return;
  localStorage.setItem(memory, target.value);
  if (!isOwnWindow) return sitsApart() && openWindow() && leaveDock();
  close();
  location.replace(location.pathname); // A window that no script opened cannot close.
});

addEventListener("click", (event) => {
  if (!(event.target.closest(`[data-opens=${MODULE}]`) && sitsApart() && openWindow())) return;
  event.stopPropagation();
  event.target.closest("details.menu")?.removeAttribute("open");
}, true);

addEventListener("storage", ({ key, newValue }) => {
  if (key !== memory) return;
  tick();
  if (newValue === "dock") show({ dock: MODULE });
});

// A sheet has no room in the order's window, so the table's own opens it.
const sheets = new BroadcastChannel(memory);
sheets.onmessage = () => show({ dock: "sheet" });
document.addEventListener("click", ({ target }) => isOwnWindow && target.closest("[data-opens=sheet]") && sheets.postMessage(""));

tick();
if (sitsApart()) leaveDock();
