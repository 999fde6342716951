// A storyteller can make signals less private just as somebody reaches for the button. Until
// there has been time to read the new label, a press keeps the terms of the old one.
const TIME_TO_READ = 10000;
const NOT_YET = Infinity;
const TERMS = ["named", "to_table"];

const controls = document.getElementById("panel-x-card");
const shownSince = new Map();

function noteTerms(now) {
  for (const name of TERMS) {
    if (!controls.querySelector(`[name=${name}]`)) shownSince.delete(name);
    else if (!shownSince.has(name) || shownSince.get(name) === NOT_YET) shownSince.set(name, now);
  }
}

// A hidden tab is not being read.
const noteChange = () => noteTerms(document.hidden ? NOT_YET : performance.now());

controls.addEventListener("table:updated", noteChange);
document.addEventListener("visibilitychange", noteChange);
noteTerms(-Infinity);

controls.addEventListener("formdata", ({ formData }) => {
  for (const name of TERMS) {
    if (!(performance.now() - shownSince.get(name) > TIME_TO_READ)) formData.delete(name);
  }
});
