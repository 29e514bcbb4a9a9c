// Synthesises quiet sounds, so that there are no audio files to download. motion.js decides when to
// play them. Safari before 14.1 has no AudioContext, and stays silent.

import { hasSetting } from "./dom.js";

const TUNES = { win: [523, 659, 784], end: [440, 349] };

let audio = null;
let output = null;

const isOn = () => hasSetting("sounds");

function fadeOut(source, start, seconds, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  source.connect(gain).connect(output);
}

function playCardSound(start) {
  const buffer = new AudioBuffer({ length: audio.sampleRate / 10, sampleRate: audio.sampleRate });
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  fadeOut(
    noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 2200 })),
    start,
    0.09,
    0.2,
  );
  noise.start(start);
}

function chime(frequency, start, seconds = 0.5, volume = 0.06) {
  const tone = new OscillatorNode(audio, { frequency });
  fadeOut(tone, start, seconds, volume);
  tone.start(start);
  tone.stop(start + seconds);
}

// Browsers let sound start only from a tap or a key.
function enableAudio() {
  if (!isOn() || !window.AudioContext) return;
  audio = audio || new AudioContext();
  audio.resume();
  if (!output) stopSounds();
}

// Cancels the sounds that are playing or scheduled, for when an animation is skipped.
export function stopSounds() {
  if (!audio) return;
  if (output) output.disconnect();
  output = new GainNode(audio);
  output.connect(audio.destination);
}

for (const type of ["click", "touchend"]) document.addEventListener(type, enableAudio);

// `delay` is in seconds.
export function playSound(name, delay) {
  if (!isOn() || !audio) return;
  const start = audio.currentTime + delay;
  if (name === "card") playCardSound(start);
  else if (name === "knock") [0, 0.22].forEach((offset) => chime(170, start + offset, 0.12, 0.5));
  else TUNES[name].forEach((frequency, index) => chime(frequency, start + index * 0.13));
}
