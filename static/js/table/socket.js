// Keeps the page's socket open. htmx's extension reconnects on too few close codes and waits up
// to a minute, so reconnecting is done here.
import { serverTime, setClock } from "./readings.js";
import { shown } from "./swaps.js";

const SEAT_CHANGED = 4001;
const TOO_MANY_SOCKETS = 4002;
const NO_SEAT = 4005;
const ACKNOWLEDGE_EVERY = 8;
const QUIET_BEFORE_PING = 25000;
const PATIENCE = 6000;
const PATIENCE_TO_CONNECT = 20000; // After a restart, sockets wait their turn.
const PATIENCE_ON_WAKING = 1500; // After a phone was locked, a dead socket is the usual case.
const LONGEST_WAIT = 3000;
const SLOW_UPDATE = 1500;
const [MORE_FOLLOWS, LAST_PIECE] = "+=";

let socket, reconnect, received, retry, watchdog, pieces, isCurrent, slowUpdate;
let failures = 0;
let leavingFor; // Where to go once the seat that this page gave up is gone.
let heardAt = ""; // When the page was last known to be current. After a restart it spares a redraw.
let awaitingAnswer = false;

htmx.config.wsReconnectDelay = () => 2 ** 31 - 1;
htmx.createWebSocket = (url) => {
  const sidePage = "sidePage" in document.body.dataset ? "&side-page=on" : "";
  socket = new WebSocket(`${url}?${shown}&takes-parts=on&heard-at=${heardAt}${sidePage}`);
  received = 0;
  pieces = [];
  isCurrent = false;
  expectAnswer(PATIENCE_TO_CONNECT);
  return socket;
};

export function isOpen() {
  return socket?.readyState === WebSocket.OPEN && navigator.onLine;
}

// A socket can die without closing, as on a phone that left the network.
export function expectAnswer(patience = PATIENCE) {
  if (awaitingAnswer) return;
  awaitingAnswer = true;
  clearTimeout(watchdog);
  watchdog = setTimeout(drop, patience);
}

function ask(frame, patience) {
  socket.send(JSON.stringify(frame));
  expectAnswer(patience);
}

function showTrouble(words) {
  clearTimeout(slowUpdate);
  document.querySelector("#offline strong").textContent = words;
  document.getElementById("offline").hidden = !words;
  document.body.toggleAttribute("data-live", !words);
}

function drop({ code } = {}) {
  clearTimeout(watchdog);
  clearTimeout(retry);
  awaitingAnswer = false;
  socket.onopen = socket.onclose = null;
  socket.close();
  showTrouble(`Reconnecting${code === TOO_MANY_SOCKETS ? ". You have more than 50 tables open: close some." : ""}`);
  document.dispatchEvent(new CustomEvent("table:dropped"));
  const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT);
  retry = setTimeout(connect, wait * (0.5 + Math.random() / 2));
}

// A plain form that is under way, which site.js marks, may be what ended the seat. Its answer says
// where to go, and a reload would cancel that.
function reload() {
  if (leavingFor) location.replace(leavingFor);
  else if (!document.querySelector("form[method=post][aria-busy]")) location.reload();
}

function connect() {
  clearTimeout(retry);
  // The extension hands over its reconnect function only once a socket has opened or closed.
  reconnect ? reconnect() : reload();
}

// A reload would never end if the page had a seat and only its socket were refused.
async function leaveIfUnseated() {
  const response = await fetch(document.body.dataset.table ?? location.href, { method: "HEAD" }).catch(() => null);
  if (response && (response.redirected || response.status === 404)) reload();
}

function wake() {
  if (document.hidden || !socket) return;
  if (isOpen()) ask({ resync: true }, PATIENCE_ON_WAKING);
  else if (socket.readyState !== WebSocket.CONNECTING) connect();
}

document.addEventListener("htmx:wsOpen", ({ detail }) => {
  reconnect = detail.socketWrapper.reconnect;
});

document.addEventListener("htmx:wsClose", ({ detail }) => {
  reconnect = detail.socketWrapper.reconnect;
  if (detail.event.code === NO_SEAT) leaveIfUnseated();
  detail.event.code === SEAT_CHANGED ? reload() : drop(detail.event);
});

document.addEventListener("htmx:wsBeforeMessage", (event) => {
  failures = 0;
  awaitingAnswer = false;
  clearTimeout(watchdog);
  watchdog = setTimeout(() => ask({ ping: true }), QUIET_BEFORE_PING);
  const { message } = event.detail;
  const isPiece = [MORE_FOLLOWS, LAST_PIECE].includes(message[0]);
  if (++received % ACKNOWLEDGE_EVERY === 0 || isPiece) socket.send(JSON.stringify({ ack: received }));

  if (isCurrent && !isPiece && !pieces.length) heardAt = Math.floor(serverTime());

  // Panels come as HTML, for htmx to swap, and long ones in pieces. Everything else is JSON.
  if (message.startsWith("<")) return;
  event.preventDefault();
  if (isPiece) return takePiece(message);
  const frame = JSON.parse(message);
  if (frame.role) frame.role === document.body.dataset.role ? expectUpdate() : reload();
  if (frame.current) {
    isCurrent = true;
    heardAt = Math.floor(serverTime());
    showTrouble("");
  }
  if (frame.now) setClock(frame.now);
  if ("ok" in frame) document.dispatchEvent(new CustomEvent("table:reply", { detail: frame }));
});

function expectUpdate() {
  clearTimeout(slowUpdate);
  slowUpdate = setTimeout(showTrouble, SLOW_UPDATE, "Catching up");
}

function takePiece(piece) {
  if (isCurrent && !pieces.length) expectUpdate();
  pieces.push(piece.slice(1));
  if (piece[0] === MORE_FOLLOWS) return;
  htmx.swap(document.body, pieces.splice(0).join(""), { swapStyle: "none" });
  if (isCurrent) showTrouble("");
}

document.addEventListener("press:sent", ({ target }) => {
  leavingFor = target.querySelector("[data-leaves-for]")?.dataset.leavesFor;
});
document.addEventListener("press:refused", () => (leavingFor = null));

document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("online", wake);
addEventListener("offline", drop);
