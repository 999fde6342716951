// Reaches somebody who is not looking: through their screen reader, the tab's title or a sound.
const KEPT_FOR = 10000;
const NOTE_EVERY = 0.18;
const NOTE_LASTS = 0.7;
const OVERRIDES_SILENCE_FOR = 2000;

let audio, backToSilence;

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
export function sound(notes, loudness, { evenOnSilent = false } = {}) {
  // A browser would keep the sound for the first click, long after its cause.
  if (navigator.userActivation?.hasBeenActive === false) return false;
  if (evenOnSilent) overrideSilence();
  wakeAudio();
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_EVERY;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + NOTE_LASTS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + NOTE_LASTS);
  });
  return true;
}

// An iPhone's silent switch mutes a page unless it plays as music does. That also stops the
// phone's other music, so it lasts no longer than it has to.
function overrideSilence() {
  const session = navigator.audioSession;
  if (!session) return;
  session.type = "playback";
  clearTimeout(backToSilence);
  backToSilence = setTimeout(() => (session.type = "auto"), OVERRIDES_SILENCE_FOR);
}

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

// Safari lets a page make sound only if it first did so during a click, and wants another
// after a call or a locked screen.
addEventListener("click", () => audio?.state !== "running" && wakeAudio());
