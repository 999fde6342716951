// Storyteller only is kept on the server, for every roll. Each of its tick boxes sets it there.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-secrecy]")) return;
  const form = document.querySelector("#panel-roll-secrecy form");
  form.elements.secret.checked = target.checked;
  form.requestSubmit();
  form.reset();
});

// A box that somebody has touched no longer follows its attribute by itself.
new MutationObserver((changes) => {
  for (const { target } of changes) if (target.matches("[data-secrecy]")) target.checked = target.defaultChecked;
}).observe(document.body, { subtree: true, attributeFilter: ["checked"] });
