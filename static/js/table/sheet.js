// Names the traits that are picked for a roll, and lets go of them once it is made.
function nameThePicked() {
  for (const output of document.querySelectorAll("[data-picked]")) {
    const picked = [...output.form.querySelectorAll("[name=traits]:checked")];
    const words = picked.map(({ value, dataset }) => `${value} ${dataset.dots}`).join(" + ");
    if (output.textContent !== words) output.textContent = words;
  }
}

document.addEventListener("change", ({ target }) => {
  nameThePicked();
  if (!target.dataset.fills) return;
  target.form.elements[target.dataset.fills].value = target.selectedOptions[0].dataset.fill;
});

// Another sheet, or the same one in its other mode, is shown from its top.
let shown = document.querySelector(".sheet")?.id;

document.addEventListener("table:updated", () => {
  nameThePicked();
  const sheet = document.querySelector(".sheet");
  if (sheet?.offsetParent && sheet.id !== shown) sheet.closest(".dock").scrollTo(0, 0);
  shown = sheet?.id;
});

// Somebody who rolls in secret must not find the next roll public.
document.addEventListener("reset", ({ target }) => {
  const kept = [...target.querySelectorAll("[data-kept]:checked")];
  setTimeout(() => kept.forEach((box) => (box.checked = true)));
});

document.addEventListener("press:confirmed", ({ target }) => {
  if (target.matches(".pool")) target.reset();
});
