// Writes out timers and the session's time. It counts from the server's time on the monotonic
// clock, so a device whose own clock is wrong still reads right.
const URGENT = 10000;

let offset = Number(document.body.dataset.now) - performance.now();

export function setClock(serverNow) {
  offset = serverNow - performance.now();
  write();
}

export const serverTime = () => performance.now() + offset;

function write() {
  const now = serverTime();
  for (const element of document.querySelectorAll(".reading")) {
    const { shows, since } = element.dataset;
    const down = "down" in element.dataset;
    const passed = since ? Math.max(now - Number(since), 0) : 0;
    const time = Math.max(Number(shows) + (down ? -passed : passed), 0);
    const text = format((down ? Math.ceil : Math.floor)(time / 1000));
    if (element.textContent !== text) element.textContent = text;
    element.classList.toggle("urgent", down && time <= URGENT);
  }
}

function format(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}

document.addEventListener("table:updated", write);
setInterval(write, 100);
write();
