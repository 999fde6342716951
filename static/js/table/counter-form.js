// A Number has no Highest unless somebody types one, and a Track starts with one.
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".counter-form [name=shown_as]")) return;
  const { highest } = target.form.elements;
  if ("typed" in highest.dataset) return;
  highest.value = target.value === "number" ? "" : highest.defaultValue;
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(".counter-form [name=highest]")) target.dataset.typed = "";
});
