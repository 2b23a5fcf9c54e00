// A picture over the whole screen, to pinch, drag, tap twice, or move with the wheel or the keys.

import { SLOP, STEP, apart, clamp, followGestures, followKey } from "./gestures.js";
import { closeOnBack } from "./back.js";
import { coverTap, raiseRipples } from "./taps.js";

const ON_DOUBLE_TAP = 3;
const DOUBLE_TAP_WITHIN = 350;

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
  document.body.append(viewer);
  viewer.showModal();
  closeOnBack();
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

let tapped = null;

followGestures(glass, {
  move,
  tap(place, { timeStamp }) {
    const twice = tapped && timeStamp - tapped.timeStamp < DOUBLE_TAP_WITHIN && apart(place, tapped) < 2 * SLOP;
    if (twice) move(at.scale > 1 ? 0 : ON_DOUBLE_TAP, place);
    tapped = twice ? null : { ...place, timeStamp };
  },
});
viewer.addEventListener("keydown", (event) => followKey(event, move));

addEventListener("resize", () => viewer.open && move(1));
