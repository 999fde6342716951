// The one dialog. It is not modal, because showModal() would put the X-card out of reach:
// everything but the safety controls is made inert instead.
import { say } from "./notes.js";

const host = document.getElementById("dialog");
let opener;
let lastPressed;

function setBehindInert(inert) {
  for (const region of document.querySelectorAll("[data-behind-dialog]")) region.inert = inert;
}

export function closeDialog() {
  if (!host.firstElementChild) return;
  host.replaceChildren();
  setBehindInert(false);
  opener?.focus();
}

// After a press that is often made several times, its dialog is drawn anew instead of closing.
export function finishDialog(form, button) {
  lastPressed = button;
  const reopener = form.querySelector("[data-reopens-dialog]");
  if (reopener) reopener.click();
  else closeDialog();
}

const isLastPressed = ({ name, value }) => name === lastPressed?.name && value === lastPressed.value;

// What stays on the page of the menu that a button was in.
function handleOf(button) {
  if (button.closest("#tools")) return document.querySelector("[aria-controls=tools]");
  return button.closest("details.menu")?.querySelector("summary") ?? button;
}

host.addEventListener("htmx:afterSwap", ({ detail }) => {
  const dialog = host.querySelector("dialog");
  if (!dialog) return location.reload(); // The sign-in page came back.
  const button = detail.requestConfig.elt;
  if (button.isConnected) opener = handleOf(button);
  setBehindInert(true);
  dialog.show();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(".field :is(input:not([type=search]), select, textarea)");
  // A moment later, htmx would take the focus back there from wherever it has gone.
  first?.removeAttribute("autofocus");
  // A second Enter repeats the press, and does not send whichever form comes first.
  const again = "reopensDialog" in button.dataset && [...dialog.querySelectorAll("[type=submit]")].find(isLastPressed);
  if (again) return (again.disabled ? dialog.querySelector("[data-closes-dialog]") : again).focus();
  // On a phone only an empty field calls up the keyboard, which would cover the rest of the form.
  const isFilledIn = first?.matches("[type=text], [type=number], textarea") && first.value;
  if (isFilledIn && matchMedia("(pointer: coarse)").matches) return;
  const chosen = first?.type === "radio" && first.closest("fieldset")?.querySelector(":checked");
  (chosen || first || dialog.querySelector("[type=submit]"))?.focus();
  if (first?.type === "number") first.select();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes-dialog]")) closeDialog();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeDialog();
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ target, detail: { xhr } }) => {
    const inWords = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const beside = handleOf(target);
    const message = inWords ? xhr.responseText : "That could not be opened. Try again.";
    say(message, { beside, otherwise: beside.getBoundingClientRect(), refused: true });
  });
}

// The same file can be chosen again, after it was refused or removed.
document.addEventListener("htmx:afterRequest", ({ target }) => target.type === "file" && (target.value = ""));
