// Words for the presser: beside a field, or in a bubble beside the control.
import { leftWithinPage } from "./edges.js";
import { announce } from "./telling.js";

const GAP = 8;
const note = document.getElementById("note");
let fading;

export function say(message, { beside, otherwise, refused = false }) {
  note.textContent = message;
  announce(message);
  note.classList.toggle("refused", refused);
  note.togglePopover(true);
  const anchor = beside?.offsetParent ? beside.getBoundingClientRect() : otherwise;
  const { offsetWidth: width, offsetHeight: height } = note;
  const left = anchor.left + anchor.width / 2 - width / 2;
  const above = anchor.top - height - GAP;
  note.style.left = `${leftWithinPage(left, width, GAP)}px`;
  note.style.top = `${above > GAP ? above : anchor.bottom + GAP}px`;
  clearTimeout(fading);
  fading = setTimeout(hush, refused ? 8000 : 2000);
}

function hush() {
  note.togglePopover(false);
  note.textContent = "";
}

export function clearErrors(form) {
  for (const error of form.querySelectorAll(".error[data-local]")) error.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.ariaInvalid = null;
}

// Returns the messages whose field is not on screen.
export function showErrors(form, errors) {
  const unplaced = [];
  for (const [name, messages] of Object.entries(errors)) {
    const field = form.querySelector(`[data-field="${CSS.escape(name)}"]`);
    if (!field?.offsetParent) {
      unplaced.push(...messages);
      continue;
    }
    const error = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
    error.textContent = messages.join(" ");
    error.dataset.local = "";
    field.append(error);
    for (const control of field.querySelectorAll("[name]")) control.ariaInvalid = "true";
  }
  form.querySelector("[aria-invalid]")?.focus();
  form.querySelector(".error")?.scrollIntoView({ block: "nearest" });
  return unplaced;
}

addEventListener("pointerdown", hush, true);
document.addEventListener("press:sent", hush);
