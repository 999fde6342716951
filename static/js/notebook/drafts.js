// What is typed into a page outlasts a closed dialog and a dropped tab, until it is saved or
// cancelled. The text that it began from is kept with it, so the server can still merge.
import { Draft } from "../drafts.js";

const KEPT = ["title", "text", "base"];

const formOf = (element) => element.closest(".page-editor form");
const draftOf = ({ elements }) => new Draft(document.body.dataset.member, elements.page.value, elements.sums_up?.value ?? "");

document.addEventListener("input", ({ target }) => {
  const form = formOf(target);
  if (form) draftOf(form).keep(KEPT.map((name) => form.elements[name].value));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const form = target.querySelector(".page-editor form");
  if (!form) return;
  // The dialog has left the page by the time that its press is confirmed, so the form listens.
  const forget = () => draftOf(form).forget();
  form.addEventListener("press:confirmed", forget);
  form.querySelector("footer [data-closes-dialog]").addEventListener("click", forget);
  const draft = draftOf(form).read();
  if (!draft) return;
  const [title, text, base] = draft;
  const began = JSON.parse(base);
  form.elements.title.value = title;
  form.elements.text.value = text;
  if (began) form.elements.base.value = JSON.stringify({ ...JSON.parse(form.elements.base.value), title: began.title, text: began.text });
  form.querySelector("[data-draft-is-back]").hidden = false;
});
