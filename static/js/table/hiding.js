// Something with data-hideable can be put away, and stays so in this browser alone until that
// value changes.
const REMEMBERED = 30;
const memory = `hidden ${document.body.dataset.table}`;
const hidden = () => localStorage.getItem(memory)?.split(" ") ?? [];

function hide() {
  for (const element of document.querySelectorAll("[data-hideable]")) {
    element.hidden = hidden().includes(element.dataset.hideable);
  }
}

export function putAway(value) {
  localStorage.setItem(memory, [value, ...hidden()].slice(0, REMEMBERED).join(" "));
  hide();
}

document.addEventListener("click", ({ target }) => {
  const element = target.closest("[data-hides]")?.closest("[data-hideable]");
  if (element) putAway(element.dataset.hideable);
});

document.addEventListener("table:updated", hide);
addEventListener("storage", hide);
hide();
