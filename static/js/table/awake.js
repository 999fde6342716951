// Keeps the screen on, where the browser allows it. A hidden page loses the lock, and Safari
// grants one only during a tap.
let lock;

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock?.request().catch(() => null);
}

document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
