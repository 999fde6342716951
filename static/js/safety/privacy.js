// A storyteller can make signals less private just as somebody reaches for the button. So for ten
// seconds a press keeps the old terms, and its label says that they hold "for now".
const TIME_TO_READ = 10000;
const NOT_YET = Infinity;
const TERMS = ["named", "to_table"];

const controls = document.getElementById("panel-x-card");
const shownSince = new Map();
let relabelling;

const applies = (name) => performance.now() - shownSince.get(name) >= TIME_TO_READ;

function noteTerms(now) {
  for (const name of TERMS) {
    if (!controls.querySelector(`[name=${name}]`)) shownSince.delete(name);
    else if (!shownSince.has(name) || shownSince.get(name) === NOT_YET) shownSince.set(name, now);
  }
  relabel();
}

function relabel() {
  clearTimeout(relabelling);
  for (const meanwhile of controls.querySelectorAll("[data-local]")) meanwhile.remove();
  for (const label of controls.querySelectorAll("[data-term]")) {
    label.hidden = !applies(label.dataset.term);
    if (!label.hidden) continue;
    const meanwhile = Object.assign(document.createElement("span"), { textContent: label.dataset.meanwhile });
    meanwhile.dataset.local = "";
    label.before(meanwhile);
  }
  if (controls.querySelector("[data-local]")) relabelling = setTimeout(relabel, 250);
}

// A hidden tab is not being read.
const noteChange = () => noteTerms(document.hidden ? NOT_YET : performance.now());

controls.addEventListener("table:updated", noteChange);
document.addEventListener("visibilitychange", noteChange);
noteTerms(-Infinity);

controls.addEventListener("formdata", ({ formData }) => {
  for (const name of TERMS) if (!applies(name)) formData.delete(name);
});
