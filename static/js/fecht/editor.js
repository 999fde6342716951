// The whole form is the draft. To bring it back it is sent again, and the server draws it.
import { Draft } from "../drafts.js";

const form = document.getElementById("phase-editor");
const draft = new Draft(form.dataset.author, location.pathname);
const NOT_KEPT = ["csrfmiddlewaretoken", "restored"];

// The server notes the id of what it saves, since the page is gone before it hears of that.
function keep() {
  form.elements.draft.value = Math.random().toString(36).slice(2);
  draft.keep([...new FormData(form)].filter(([name]) => !NOT_KEPT.includes(name)));
}

function bringBack(fields) {
  const again = Object.assign(document.createElement("form"), { method: "post", action: location.pathname });
  const further = [["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value], ["restored", location.search]];
  for (const [name, value] of [...fields, ...further]) {
    again.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(again);
  form.inert = true;
  again.submit();
}

const kept = draft.read();
const isSaved = kept && form.dataset.savedDrafts.split(" ").includes(Object.fromEntries(kept).draft);

if ("unsaved" in form.dataset) keep();
else if (kept && !isSaved && "justOpened" in form.dataset) bringBack(kept);
else draft.forget();

form.addEventListener("input", keep);
document.querySelector("[data-draft-is-back] a")?.addEventListener("click", () => draft.forget());
draft.askBeforeLosing();
