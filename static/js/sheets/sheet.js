// Another sheet, or the same one in its other mode, is shown from its top.
let shown = document.querySelector(".sheet")?.id;

document.addEventListener("table:updated", () => {
  const sheet = document.querySelector(".sheet");
  if (sheet?.offsetParent && sheet.id !== shown) sheet.closest(".dock").scrollTo(0, 0);
  shown = sheet?.id;
});

// Controls that spare a phone its keyboard, by filling in another field of their form.
function fillFrom(select) {
  select.form.elements[select.dataset.fills].value = select.selectedOptions[0].dataset.fill;
}

document.addEventListener("change", ({ target }) => target.matches("select[data-fills]") && fillFrom(target));

// A trait's name opens the dialog of specialties and powers at that trait.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const trait = detail.requestConfig?.elt.dataset.trait;
  const select = trait && target.querySelector("select[data-fills]");
  if (!select) return;
  select.value = trait;
  fillFrom(select);
  select.form.elements[select.dataset.fills].focus();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { fills, fill, steps } = button?.dataset ?? {};
  if (fills) button.form.elements[fills].value = fill;
  if (steps) button.form.elements.amount.stepUp(Number(steps));
});
