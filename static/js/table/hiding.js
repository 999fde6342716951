// Something with data-hideable stays hidden in this browser until that value changes.
const memory = `hidden ${location.pathname}`;

function hide() {
  for (const element of document.querySelectorAll("[data-hideable]")) {
    element.hidden = localStorage.getItem(memory) === element.dataset.hideable;
  }
}

document.addEventListener("click", ({ target }) => {
  const element = target.closest("[data-hides]")?.closest("[data-hideable]");
  if (!element) return;
  localStorage.setItem(memory, element.dataset.hideable);
  hide();
});

document.addEventListener("table:updated", hide);
hide();
