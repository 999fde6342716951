// Whoever uses the keyboard keeps their place when the control that they were on goes away.
const CONTROLS = "button, a[href], summary, input, select, textarea";

let usesKeyboard = false;
let trail = []; // The focused element and its ancestors, innermost first.
let pressedHere = false;

// This is checkVisibility(), which Safari lacks before 17.4. What is folded away may still have a box.
const FOLDED_AWAY = "details:not([open]) > :not(summary)";
const isShown = (element) => element.getClientRects().length > 0 && !element.closest(`[inert], ${FOLDED_AWAY}`);
const isUsable = (element) => isShown(element) && !element.matches(":disabled");

function keepFocus() {
  const [last, ...around] = trail;
  const { activeElement, body } = document;
  if (!usesKeyboard || !last || (activeElement !== body && isUsable(activeElement))) return;
  // After somebody else's press it rests on a region, where a key that was on its way does nothing.
  const next = (pressedHere && nearestControl(around)) || nearestRegion(around);
  (isUsable(last) ? last : next)?.focus();
}

// A control in a data-aside is for rare cases, so the focus rests on the region instead.
function nearestControl(around) {
  for (const element of around) {
    if (element.matches("main, body")) return null;
    const controls = [...element.querySelectorAll(CONTROLS)].filter(isUsable);
    if (controls.length && controls.every((each) => each.closest("[data-aside]"))) return null;
    const control = controls.find((each) => each.matches("[data-first], .primary, .now"));
    if (control || controls.length) return control ?? controls[0];
  }
}

function nearestRegion(around) {
  const regions = [...around, document.getElementById("centre"), ...document.querySelectorAll("main > *")];
  return regions.find((each) => each.matches("[data-region]") && isShown(each));
}

document.addEventListener("focusin", (event) => {
  trail = event.composedPath().filter((each) => each instanceof Element);
  pressedHere = false;
});

document.addEventListener("press:sent", ({ target }) => (pressedHere = trail.includes(target)));

addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);

// After the other listeners, and after all the panels of one frame.
document.addEventListener("table:updated", () => setTimeout(keepFocus));
document.addEventListener("click", () => setTimeout(keepFocus));
