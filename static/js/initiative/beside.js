// While a fight runs, a module that takes the dock does not hide the storyteller's turn order: the
// order moves above the cast, and back when that module is closed.
import { show } from "../table/views.js";
import { sitsApart } from "./own-window.js";

const MODULE = "turn-order";
const { body } = document;
const order = document.querySelector(`[data-module=${MODULE}]`);
const dock = document.getElementById("dock");
const wide = matchMedia("(width >= 1200px)");

const isBeside = () => order.parentNode !== dock;

function place() {
  const isRunning = Boolean(document.getElementById("order-head")?.dataset.round);
  const hasPlace = isRunning && wide.matches && !sitsApart();
  const isDisplaced = ![MODULE, ""].includes(body.dataset.dock);
  if (hasPlace && isBeside() && !body.dataset.dock) return show({ dock: MODULE });
  const goesBeside = hasPlace && isDisplaced;
  order.hidden = !goesBeside && body.dataset.dock !== MODULE;
  if (goesBeside === isBeside()) return;
  (goesBeside ? dock.parentNode : dock).prepend(order);
  body.toggleAttribute("data-order-beside", goesBeside);
  const whoMatters = [order.querySelector(".row[aria-current]"), ...document.querySelectorAll(".targeted")];
  for (const each of whoMatters) each?.scrollIntoView({ block: "nearest" });
}

if (order && body.dataset.role === "storyteller" && !body.dataset.only) {
  for (const type of ["table:shown", "table:updated"]) document.addEventListener(type, place);
  wide.addEventListener("change", place);
  place();
}
