// Some panels are drawn once for all players. A control on them that is one player's is hidden from
// the others, which is a courtesy and no secret: the server refuses anybody else.
const own = new CSSStyleSheet();
own.replaceSync(`[data-only-for="${document.body.dataset.member}"] { --own: inline-flex; }`);
document.adoptedStyleSheets.push(own);

// A dialog that holds several sets of values shows the one that its button named.
document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const name = detail.requestConfig?.elt.dataset.edits;
  const values = [...target.querySelectorAll("[data-values-of]")].find((set) => set.dataset.valuesOf === name);
  for (const { dataset, value } of values?.children ?? []) {
    const field = values.closest("form").elements[dataset.of];
    if (field) field.value = value;
  }
});
