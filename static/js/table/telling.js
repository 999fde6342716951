// Reaches somebody who is not looking: through their screen reader, or the tab's title.
const KEPT_FOR = 10000;

// Each is a line of its own, so that two in quick succession are both read.
export function announce(words) {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), KEPT_FOR);
}

export function flagTitle(flag, isRaised) {
  const prefix = `${flag} · `;
  if (document.title.includes(prefix) === isRaised) return;
  document.title = isRaised ? prefix + document.title : document.title.replace(prefix, "");
}
