// Draws a storyteller's eye and ear to a new signal. Players' banners carry no data-alert, so
// their devices never make a sound.
import { flagTitle } from "../table/telling.js";
import { writeTimesOfDay } from "../times-of-day.js";

const CHIMES_IN_PRIVATE = "chimes in private";
const NOTES = [660, 880];
const QUIET_BETWEEN_CHIMES = 2000;

const alerts = () => [...document.querySelectorAll("[data-alert]")];
const known = new Set(alerts().map(({ dataset }) => dataset.alert));
let audio;
let chimedAt = -Infinity;

function chime() {
  if (performance.now() - chimedAt < QUIET_BETWEEN_CHIMES) return;
  // A browser would keep the sound for the first click, long after the signal.
  if (navigator.userActivation?.hasBeenActive === false) return;
  chimedAt = performance.now();
  wakeAudio();
  NOTES.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.18;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

function notice() {
  const fresh = alerts().filter(({ dataset }) => !known.has(dataset.alert));
  for (const { dataset } of fresh) known.add(dataset.alert);
  const mayChime = ({ dataset }) => dataset.audience === "table" || localStorage.getItem(CHIMES_IN_PRIVATE);
  if (fresh.some(mayChime)) chime();
  fresh.at(-1)?.scrollIntoView({ block: "nearest" });
  flagTitle("Signal", alerts().length > 0);
}

document.addEventListener("table:updated", ({ target }) => target.id === "panel-signals" && notice());
notice();

// Safari lets a page make sound only if it first did so during a click.
if (document.body.dataset.role === "storyteller") addEventListener("click", wakeAudio, { once: true });

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const choice = target.querySelector("[data-chimes-in-private]");
  if (choice) choice.checked = Boolean(localStorage.getItem(CHIMES_IN_PRIVATE));
  if (target.querySelector("[data-has-times]")) writeTimesOfDay(target);
});

document.addEventListener("press:sent", ({ target }) => {
  const choice = target.querySelector("[data-chimes-in-private]");
  if (choice) localStorage.setItem(CHIMES_IN_PRIVATE, choice.checked ? "on" : "");
});
