// Gets a press to the table and its reply back. Each has a random key under which the server counts
// it once, so it can go again by POST when the socket fails. It is never sent later than that,
// unless somebody presses again: the page only asks what became of it.
import { expectAnswer, isOpen } from "./socket.js";

const SOCKET_PATIENCE = 6000;
const POST_PATIENCE = 8000;
const ASK_EVERY = 2000;
const REMEMBERED_FOR = 20 * 3600 * 1000; // The server keeps a press's outcome for a day.

const onSocket = new Map();

// crypto.randomUUID() is missing on a plain HTTP site.
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function frameOf(data, once) {
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
  return JSON.stringify({ ...fields, press: data.get("press"), ref: once, once });
}

// Resolves to the reply, or to null if none came.
export async function deliver(data, once, sendOverSocket) {
  if (isOpen()) {
    sendOverSocket(frameOf(data, once));
    expectAnswer();
    const reply = await new Promise((resolve) => {
      onSocket.set(once, resolve);
      setTimeout(resolve, SOCKET_PATIENCE);
    });
    onSocket.delete(once);
    if (reply) return reply;
  }
  return post("press/", [...data, ["once", once]]);
}

// Resolves to what became of a press, or to null once that is no longer wanted.
export async function findOut(once, isWanted) {
  const until = Date.now() + REMEMBERED_FOR;
  while (Date.now() < until) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
    if (!isWanted()) break;
    const reply = await post("press/outcome/", { once });
    if (reply) return reply;
  }
  return null;
}

async function post(path, fields) {
  try {
    const response = await fetch(document.body.dataset.table + path, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams(fields),
      signal: AbortSignal.timeout(POST_PATIENCE),
    });
    return await response.json();
  } catch {
    return null;
  }
}

document.addEventListener("table:reply", ({ detail }) => onSocket.get(detail.ref)?.(detail));
document.addEventListener("table:dropped", () => onSocket.forEach((resolve) => resolve(null)));
