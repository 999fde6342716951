// Sends each press over the socket, or by POST while that is down. A press is never kept for
// later: it is confirmed, or it fails where the presser can see it.
import { closeDialog } from "./dialog.js";
import { clearErrors, say, showErrors } from "./notes.js";
import { expectAnswer, isOpen } from "./socket.js";

const DOUBLE_CLICK = 400;
const POST_PATIENCE = 8000;
const LARGEST_PRESS = 250000; // Past 256 KB the server closes the socket, and cannot say why.
const TOO_LARGE = { ok: false, message: "That is too long to send: the most is 250 KB." };
const UNSENT = { ok: false, message: "That did not reach the table. Try again." };
const UNCONFIRMED = {
  ok: false,
  message: "The connection dropped before this was confirmed. Check, then press again.",
};

const pending = new Map();
let lastRef = 0;
let lastSentAt = -Infinity;

// The answer to a first click may arrive before the second, and put another press under it.
addEventListener("click", (event) => {
  const form = event.target.closest("[ws-send] [type=submit]")?.form;
  const doubled = event.detail > 1 && performance.now() - lastSentAt < DOUBLE_CLICK;
  if (form && doubled && !("repeats" in form.dataset)) event.preventDefault();
}, true);

document.addEventListener("htmx:wsConfigSend", (event) => {
  const form = event.target;
  const button = event.detail.triggeringEvent.submitter;
  const data = new FormData(form, button);
  const body = String(new URLSearchParams(data));
  const repeated = [...pending.values()].some((press) => press.form === form && press.body === body);
  clearErrors(form);
  if ((repeated && !("repeats" in form.dataset)) || hasUnreadableField(form)) {
    return event.preventDefault();
  }

  const ref = String(++lastRef);
  const overSocket = isOpen();
  const place = (button ?? form).getBoundingClientRect();
  pending.set(ref, { form, button, place, data, body, overSocket });
  lastSentAt = performance.now();
  form.ariaBusy = "true";
  form.dispatchEvent(new CustomEvent("press:sent", { bubbles: true, detail: { data } }));
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
  const frame = JSON.stringify({ ...fields, press: data.get("press"), ref });
  if (new Blob([frame]).size > LARGEST_PRESS) {
    event.preventDefault();
    settle(ref, TOO_LARGE);
  } else if (overSocket) {
    event.detail.messageBody = frame;
    expectAnswer();
  } else {
    event.preventDefault();
    post(data).then((reply) => settle(ref, reply));
  }
});

document.addEventListener("table:reply", ({ detail }) => settle(detail.ref, detail));

document.addEventListener("table:dropped", () => {
  for (const [ref, press] of pending) if (press.overSocket) settle(ref, UNCONFIRMED);
});

async function post(data) {
  try {
    const response = await fetch(document.body.dataset.pressUrl, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams(data),
      signal: AbortSignal.timeout(POST_PATIENCE),
    });
    return await response.json();
  } catch (error) {
    return error.name === "TimeoutError" ? UNCONFIRMED : UNSENT;
  }
}

// A browser sends a half-typed number or date as if the field were empty.
function hasUnreadableField(form) {
  const field = [...form.elements].find((f) => f.validity.badInput && f.offsetParent);
  if (field) showErrors(form, { [field.name]: [`Enter a whole ${field.type}.`] });
  return Boolean(field);
}

function settle(ref, reply) {
  if (!pending.has(ref)) return;
  const { form, button, place, data } = pending.get(ref);
  pending.delete(ref);
  form.ariaBusy = null;
  const unplaced = showErrors(form, reply.errors ?? {});
  const message = [reply.message, ...unplaced].filter(Boolean).join(" ");
  if (message) say(message, { beside: button, otherwise: place, refused: !reply.ok });
  if (reply.ok && form.closest("dialog[open]")) closeDialog();
  else if (reply.ok) clearSentText(form, data);
  const name = reply.ok ? "press:confirmed" : "press:refused";
  form.dispatchEvent(new CustomEvent(name, { bubbles: true, detail: { data } }));
}

// Choices stay as they were for the next press, and so does text that was typed since.
function clearSentText(form, data) {
  for (const field of form.querySelectorAll("input[type=text]")) {
    if (field.value === data.get(field.name)) field.value = field.defaultValue;
  }
}
