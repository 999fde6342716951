// Keeps the screen on, where the browser allows it. A hidden page loses the lock.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
