// Pointing at a place for everyone: by a long press, the mouse's other button, or P.

import { element } from "./elements.js";
import { apart, placeIn } from "./gestures.js";
import { bringIntoView, glass, inGlass, middleOf, onPlan } from "./plan-view.js";

const LONG_PRESS = 500;
const SHOWN_FOR = 3000;
// Pixels that a finger may stray and still be pressing.
const STILL = 8;

const shown = new Map();

function placeSignals() {
  for (const [signal, at] of shown) {
    const { x, y } = inGlass(at);
    signal.style.translate = `${x}px ${y}px`;
  }
}
document.addEventListener("viewed", placeSignals);

export function showPoint({ at: [x, y], name, hue, private: unseen }) {
  if (!glass?.clientWidth) return;
  const words = unseen ? `${name}, for the referee alone` : name;
  const signal = element("div", { className: `signal ${hue === null ? "" : `hue-${hue}`}` }, element("span", {}, words));
  glass.querySelector(".plan-signals").append(signal);
  shown.set(signal, { x, y });
  bringIntoView({ x, y }, { lasting: false });
  placeSignals();
  setTimeout(() => shown.delete(signal) && signal.remove(), SHOWN_FOR);
}

/** `tell` sends a message over the socket. */
export function allowPointing(tell) {
  let press = null;

  function point(place) {
    const { x, y } = onPlan(place);
    tell({ point: [Math.round(x), Math.round(y)] });
  }

  // Some phones follow a long press with a menu's event of their own.
  function pointOnce() {
    if (!press || press.pointed) return;
    press.pointed = true;
    point(press.place);
  }

  document.addEventListener("pointerdown", (event) => {
    clearTimeout(press?.timer);
    press = event.isPrimary && glass?.contains(event.target) ? { place: placeIn(glass, event) } : null;
    if (press && !event.button) press.timer = setTimeout(pointOnce, LONG_PRESS);
  });
  document.addEventListener("pointermove", (event) => {
    if (press && glass && apart(press.place, placeIn(glass, event)) > STILL) clearTimeout(press.timer);
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => clearTimeout(press?.timer));

  document.addEventListener("contextmenu", (event) => {
    if (!glass?.contains(event.target)) return;
    event.preventDefault();
    pointOnce();
  });

  // Letting go after pointing is not a tap.
  document.addEventListener("click", (event) => event.detail && press?.pointed && event.preventDefault(), true);

  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey, repeat }) => {
    if (key?.toLowerCase() !== "p" || ctrlKey || metaKey || altKey || repeat || !glass?.contains(target)) return;
    point(target === glass ? { x: 0, y: 0 } : middleOf(target));
  });
}
