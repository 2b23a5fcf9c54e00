// A picture over the whole screen, to pinch, drag, tap twice, or move with the wheel or the keys.

import { coverTap, raiseRipples } from "./taps.js";

const STEP = 1.5;
const ON_DOUBLE_TAP = 3;
const DOUBLE_TAP_WITHIN = 350;
// Pixels that a finger may stray and still be tapping, and that an arrow key moves.
const SLOP = 24;
const NUDGE = 80;

const viewer = Object.assign(document.createElement("dialog"), { id: "viewer", ariaLabel: "Picture" });
viewer.innerHTML = `
  <div class="glass" tabindex="0" role="group" aria-label="Zoom with plus and minus, and move with the arrow keys" autofocus><img alt="" draggable="false"></div>
  <div class="buttons">
    <button type="button" data-by="${1 / STEP}" aria-label="Zoom out">−</button>
    <button type="button" data-by="${STEP}" aria-label="Zoom in">+</button>
    <button type="button" data-close>Close</button>
  </div>`;
const [glass, buttons] = viewer.children;
const image = glass.firstElementChild;

// A scale of 1 fits the screen. Places are measured from the middle of the glass.
let at = { scale: 1, x: 0, y: 0 };
let original = { width: 1, height: 1 };
let sharper = "";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Zoom by a factor about a place, which is carried to another. No edge of the picture comes further in than it must. */
function move(factor, from = { x: 0, y: 0 }, to = from) {
  const fit = Math.min(glass.clientWidth / original.width, glass.clientHeight / original.height);
  const scale = clamp(at.scale * factor, 1, Math.max(4, 2 / fit));
  const along = (axis, length, room) => {
    const slack = Math.max(0, (length * fit * scale - room) / 2);
    return clamp(to[axis] + ((at[axis] - from[axis]) * scale) / at.scale, -slack, slack);
  };
  at = { scale, x: along("x", original.width, glass.clientWidth), y: along("y", original.height, glass.clientHeight) };
  image.style.transform = `translate(${at.x}px, ${at.y}px) scale(${scale})`;
  if (scale > 1) sharpen();
}

/** The large file is fetched only for someone who zooms in. If it never comes, the small one stays. */
function sharpen() {
  if (!sharper) return;
  const [large, small] = [new Image(), image.src];
  large.addEventListener("load", () => image.src === small && (image.src = large.src));
  large.src = sharper;
  sharper = "";
}

function open(button) {
  const shown = button.querySelector("img");
  Object.assign(image, { src: shown.src, alt: shown.alt });
  original = { width: +shown.getAttribute("width"), height: +shown.getAttribute("height") };
  sharper = button.dataset.zoom;
  fingers.clear();
  document.body.append(viewer);
  viewer.showModal();
  move(0);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (!button) return;
  open(button);
  coverTap();
});

buttons.addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.by) move(+dataset.by);
  if (!("close" in dataset)) return;
  coverTap();
  viewer.close();
  raiseRipples();
});

function placeOf({ clientX, clientY }) {
  const { left, top, width, height } = glass.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const fingers = new Map();
let pressed = null;
let tapped = null;

/** The middle of the first two fingers and their distance. One finger is its own middle. */
function grip() {
  const [one, other = one] = fingers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: apart(one, other) };
}

glass.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  glass.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, placeOf(event));
  pressed = fingers.size === 1 ? placeOf(event) : null;
});

glass.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = grip();
  fingers.set(event.pointerId, placeOf(event));
  const after = grip();
  if (pressed && apart(pressed, after) > SLOP) pressed = null;
  move(before.span ? after.span / before.span : 1, before, after);
});

glass.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
glass.addEventListener("pointerup", ({ pointerId, timeStamp }) => {
  if (!fingers.delete(pointerId)) return;
  const twice = pressed && tapped && timeStamp - tapped.timeStamp < DOUBLE_TAP_WITHIN && apart(pressed, tapped) < 2 * SLOP;
  if (twice) move(at.scale > 1 ? 0 : ON_DOUBLE_TAP, pressed);
  tapped = pressed && !twice ? { ...pressed, timeStamp } : null;
});

glass.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small turns with the control key, and some wheels count in lines.
    const turned = event.deltaY * (event.ctrlKey ? 4 : 1) * (event.deltaMode ? 30 : 1);
    move(STEP ** clamp(-turned / 100, -2, 2), placeOf(event));
  },
  { passive: false },
);

const ZOOMS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

viewer.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || !(key in ZOOMS || key in ARROWS)) return;
  event.preventDefault();
  const [x, y] = ARROWS[key] ?? [0, 0];
  move(ZOOMS[key] ?? 1, { x: 0, y: 0 }, { x: x * NUDGE, y: y * NUDGE });
});

addEventListener("resize", () => viewer.open && move(1));
