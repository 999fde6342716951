// Another sheet, or the same one in its other mode, is shown from its top.
let shown = document.querySelector(".sheet")?.id;

document.addEventListener("table:updated", () => {
  const sheet = document.querySelector(".sheet");
  if (sheet?.offsetParent && sheet.id !== shown) sheet.closest(".dock").scrollTo(0, 0);
  shown = sheet?.id;
});

// Controls that spare a phone its keyboard, by filling in another field of their form.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("select[data-fills]")) return;
  target.form.elements[target.dataset.fills].value = target.selectedOptions[0].dataset.fill;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { fills, fill, steps } = button?.dataset ?? {};
  if (fills) button.form.elements[fills].value = fill;
  if (steps) button.form.elements.amount.stepUp(Number(steps));
});
