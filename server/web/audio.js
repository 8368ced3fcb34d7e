// Move sounds and background music, synthesised as they play.

import { prefs } from "./prefs.js";

/** The pentatonic scale of the guqin, in semitones above its lowest string. */
const SCALE = [0, 2, 5, 7, 9, 12, 14, 17, 19, 21, 24];
const LOWEST_HZ = 130.8;

/** @type {AudioContext | undefined} */
let context;
/** @type {number | undefined} */
let nextPhrase;
/** @type {GainNode | undefined} */
let musicVolume;

/** @type {(hertz: number, volume: number, seconds: number, delay?: number, output?: AudioNode) => void} */
const tone = (hertz, volume, seconds, delay = 0, output = context?.destination) => {
  if (!context || !output) return;
  const start = context.currentTime + delay;
  const oscillator = new OscillatorNode(context, { frequency: hertz });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.003);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  oscillator.connect(envelope).connect(output);
  oscillator.start(start);
  oscillator.stop(start + seconds);
};

/** Wood rings at inharmonic ratios, and briefly. @type {(hertz: number, delay?: number) => void} */
const knock = (hertz, delay = 0) =>
  [1, 2.4, 4.1, 6.3].forEach((ratio, place) =>
    tone(hertz * ratio, 0.25 / (place + 1), 0.09 / (place + 1) + 0.02, delay),
  );

/** A string's overtones fade before its fundamental. @type {(step: number, delay: number, volume: number, output?: AudioNode) => void} */
const pluck = (step, delay, volume, output) => {
  const hertz = LOWEST_HZ * 2 ** (SCALE[step] / 12);
  for (const overtone of [1, 2, 3, 4]) tone(hertz * overtone, volume / overtone ** 1.5, 4 / overtone, delay, output);
};

const SOUNDS = {
  move: () => knock(330),
  capture: () => [knock(420), knock(270, 0.05)],
  check: () => [knock(330), tone(880, 0.08, 0.5, 0.06), tone(1175, 0.06, 0.5, 0.16)],
  end: () => [knock(330), [5, 7, 8, 10].map((step, place) => pluck(step, 0.15 + 0.13 * place, 0.09))],
  call: () => [tone(784, 0.08, 0.4), tone(1047, 0.08, 0.6, 0.12)],
};

/** @type {(name: keyof typeof SOUNDS) => void} */
export const playSound = (name) => {
  if (prefs.sounds === "on") SOUNDS[name]();
};

/** A short walk along the scale, a rest, and then another. @type {(step: number) => void} */
const playPhrase = (step) => {
  /** @type {(choices: number[]) => number} */
  const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];
  let time = 0;
  pluck(pick([0, 2, 3]), time, 0.03, musicVolume);
  for (let notes = pick([3, 4, 5, 6]); notes > 0; notes--) {
    step = Math.max(3, Math.min(SCALE.length - 1, step + pick([-2, -1, -1, 1, 1, 2])));
    pluck(step, time, 0.035, musicVolume);
    time += pick([0.45, 0.9, 0.9, 1.35]);
  }
  nextPhrase = setTimeout(() => playPhrase(step), 1000 * (time + pick([1.8, 2.7])));
};

/** Follows the switches. Browsers allow sound only once the player has touched the page. @type {() => void} */
export const updateAudio = () => {
  context ??= new AudioContext();
  context.resume().catch(() => {});
  if (prefs.music === "on" && !musicVolume) {
    musicVolume = new GainNode(context);
    musicVolume.connect(context.destination);
    playPhrase(6);
  } else if (prefs.music !== "on" && musicVolume) {
    clearTimeout(nextPhrase);
    musicVolume.gain.setTargetAtTime(0, context.currentTime, 0.1);
    musicVolume = undefined;
  }
};
