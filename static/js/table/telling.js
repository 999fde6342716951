// Reaches somebody who is not looking: through their screen reader, the tab's title or a sound.
const KEPT_FOR = 10000;

let audio;

// Each is a line of its own, so that two in quick succession are both read.
export function announce(words) {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), KEPT_FOR);
}

export function flagTitle(flag, isRaised) {
  const prefix = `${flag} · `;
  if (document.title.includes(prefix) === isRaised) return;
  document.title = isRaised ? prefix + document.title : document.title.replace(prefix, "");
}

// Plays these frequencies one after another, and says whether it could.
export function sound(notes, loudness) {
  // A browser would keep the sound for the first click, long after its cause.
  if (navigator.userActivation?.hasBeenActive === false) return false;
  wakeAudio();
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.18;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
  return true;
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

// Safari lets a page make sound only if it first did so during a click.
addEventListener("click", wakeAudio, { once: true });
