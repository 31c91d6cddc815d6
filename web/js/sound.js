/** The sounds of a game, made from plain tones, and their switch. */

import { fill, icon, iconButton } from "./dom.js";
import { load, save, watch } from "./storage.js";

/** Each tone has its start and length in seconds, and its pitch in hertz at start and end. */
const SOUNDS = {
  move: [[0, 0.07, 420, 140]],
  capture: [
    [0, 0.05, 620, 200],
    [0.05, 0.09, 360, 110],
  ],
  check: [
    [0, 0.07, 420, 140],
    [0.06, 0.2, 880, 880],
  ],
  end: [
    [0.1, 0.3, 523, 523],
    [0.25, 0.5, 392, 392],
  ],
};

const LOUDNESS = 0.3;

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => load("sound", true);

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // A browser lets a page make no sound before the user has touched it.
  if (!isOn() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [delay, length, first, last] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + length);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function soundSwitch() {
  const show = () => {
    control.ariaPressed = String(isOn());
    fill(control, icon(isOn() ? "sound" : "muted"));
  };
  const control = iconButton("sound", "Sound", () => {
    save("sound", !isOn());
    show();
    sound("move");
  });
  watch("sound", new AbortController().signal, show);
  show();
  return control;
}
