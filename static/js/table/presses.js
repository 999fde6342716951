// Sends each press, and shows its presser how it ended: confirmed, refused, or in doubt until the
// page has found out.
import { deliver, findOut, frameOf, randomKey } from "./delivery.js";
import { finishDialog } from "./dialog.js";
import { clearErrors, say, showErrors } from "./notes.js";

const DOUBLE_CLICK = 400;
const SECOND_TAP = 1200;
const FINGER = 20;
const TOLD_TOGETHER_WITHIN = 8000;
const LARGEST_PRESS = 250000; // Past 256 KB the server closes the socket, and cannot say why.
const TOO_LARGE = { ok: false, message: "That is too long to send: the most is 250 KB." };
const NO_ANSWER = {
  ok: false,
  message: "No answer, so it seems that did not reach the table. Pressing again is safe: it counts once.",
};
const LANDED = "That did reach the table.";

const pending = new Set();
const inDoubt = new Set();
let lastSentAt = -Infinity;

// The answer to a first click may arrive before the second, and put another press under it. A
// phone may not count its taps, so there a second one is known by its place.
let touch = null;
let touchOfLastPress = null;

addEventListener("pointerdown", (event) => (touch = event.pointerType === "touch" ? event : null), true);

addEventListener("click", (event) => {
  const form = event.target.closest("[ws-send] [type=submit]")?.form;
  if (!form) return;
  const isSecond = event.detail > 1 || (touch && touchOfLastPress && isNear(touch, touchOfLastPress));
  if (isSecond && performance.now() - lastSentAt < DOUBLE_CLICK && !("repeats" in form.dataset)) event.preventDefault();
  touchOfLastPress = touch;
}, true);

const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < FINGER;

// A card that changes with each press can put Wave away where Dodge was. That is worth guarding
// against for longer.
let lastTap = { timeStamp: -Infinity };

addEventListener("click", (event) => {
  const button = event.target.closest("[data-changes-under-taps] [type=submit]");
  if (!button) return;
  const isSecond = event.timeStamp - lastTap.timeStamp < SECOND_TAP && isNear(event, lastTap);
  if (isSecond && event.detail && !button.matches(".now")) event.preventDefault();
  else lastTap = event;
}, true);

document.addEventListener("htmx:wsConfigSend", async (event) => {
  event.preventDefault();
  const form = event.target;
  const button = event.detail.triggeringEvent.submitter;
  const data = new FormData(form, button);
  const body = String(new URLSearchParams(data));
  const repeated = [...pending].some((press) => press.form === form && press.body === body);
  clearErrors(form);
  if ((repeated && !("repeats" in form.dataset)) || hasUnreadableField(form)) return;

  // The same press again, while the first is in doubt, is another try at the first.
  const retried = [...inDoubt].find((press) => press.body === body);
  inDoubt.delete(retried);
  const place = (button ?? form).getBoundingClientRect();
  const cards = form.closest("[data-changes-under-taps]")?.getBoundingClientRect();
  const press = { form, button, place, cards, data, body, once: retried?.once ?? randomKey() };
  pending.add(press);
  lastSentAt = performance.now();
  form.ariaBusy = "true";
  tell(press, "press:sent");
  const isTooLarge = new Blob([frameOf(data, press.once)]).size > LARGEST_PRESS;
  const reply = isTooLarge ? TOO_LARGE : await deliver(data, press.once, event.detail.socketWrapper.send);
  pending.delete(press);
  form.ariaBusy = null;
  settle(press, reply ?? NO_ANSWER);
  if (!reply) resolveDoubt(press);
});

async function resolveDoubt(press) {
  inDoubt.add(press);
  const reply = await findOut(press.once, () => inDoubt.has(press));
  if (!inDoubt.delete(press) || !reply) return;
  if (reply.ok) settle(press, { ...reply, message: reply.message || LANDED });
  else reportLost(press);
}

// Several may prove lost as a link comes back, and there is room for one note.
const lost = new Set();

function reportLost({ button, place }) {
  const name = button ? `“${(button.ariaLabel ?? button.textContent).trim().split("\n")[0]}”` : "What you typed";
  lost.add(name);
  setTimeout(() => lost.delete(name), TOLD_TOGETHER_WITHIN);
  const message = `${[...lost].join(" and ")} did not reach the table. Try again.`;
  say(message, { beside: button, otherwise: place, refused: true });
}

// A browser sends a half-typed number or date as if the field were empty.
function hasUnreadableField(form) {
  const field = [...form.elements].find((f) => f.validity.badInput && f.offsetParent);
  if (field) showErrors(form, { [field.name]: [`Enter a whole ${field.type}.`] });
  return Boolean(field);
}

function settle(press, reply) {
  const { form, button, place, cards, data } = press;
  const unplaced = showErrors(form, reply.errors ?? {});
  const message = [reply.message, ...unplaced].filter(Boolean).join(" ");
  // Another card takes the place of one that is decided, so what came of it is told above them all.
  const where = reply.ok && cards ? { otherwise: cards } : { beside: button, otherwise: place };
  if (message) say(message, { ...where, refused: !reply.ok });
  if (reply.ok && form.closest("#dialog dialog[open]")) finishDialog(form, button);
  else if (reply.ok) clearSentText(form, data);
  tell(press, reply.ok ? "press:confirmed" : "press:refused");
}

function tell({ form, data }, name) {
  form.dispatchEvent(new CustomEvent(name, { bubbles: true, detail: { data } }));
}

// Choices stay as they were for the next press, and so does text that was typed since.
function clearSentText(form, data) {
  for (const field of form.querySelectorAll("input[type=text]")) {
    if (field.value === data.get(field.name)) field.value = field.defaultValue;
  }
}
