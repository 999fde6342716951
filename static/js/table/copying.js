import { say } from "./notes.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  document.getElementById(button.dataset.copies).select();
  // Browsers withhold navigator.clipboard over plain HTTP, as on a home network.
  const message = document.execCommand("copy") ? "Copied." : "It is selected: copy it by hand.";
  say(message, { beside: button });
});
