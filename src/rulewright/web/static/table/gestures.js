// Dragging, pinching, the wheel and the keys, for anything that is looked at through a glass.
// Each calls `move(factor, from, to)`: zoom by a factor about a place, and carry that place to another.

export const STEP = 1.5;
// Pixels that a finger may stray and still be tapping, and that an arrow key moves.
export const SLOP = 24;
const NUDGE = 80;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** Places are measured from the middle of the glass. */
export function placeIn(glass, { clientX, clientY }) {
  const { left, top, width, height } = glass.getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

/** `takes` may leave a press or a turn of the wheel to something else. */
export function followGestures(glass, { move, tap, takes = () => true }) {
  const fingers = new Map();
  let pressed = null;

  /** The middle of the first two fingers and their distance. One finger is its own middle. */
  function grip() {
    const [one, other = one] = fingers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: apart(one, other) };
  }

  glass.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (event.button || !takes(event)) return;
    fingers.set(event.pointerId, placeIn(glass, event));
    pressed = fingers.size === 1 ? placeIn(glass, event) : null;
  });

  // The glass does not capture the pointer, since a click would then land on it and not on what is in it.
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, placeIn(glass, event));
    const after = grip();
    if (pressed && apart(pressed, after) > SLOP) pressed = null;
    move(before.span ? after.span / before.span : 1, before, after);
  });

  addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  addEventListener("pointerup", (event) => fingers.delete(event.pointerId) && pressed && tap?.(pressed, event));

  glass.addEventListener(
    "wheel",
    (event) => {
      if (!takes(event)) return;
      event.preventDefault();
      // A pinch on a trackpad comes as small turns with the control key, and some wheels count in lines.
      const turned = event.deltaY * (event.ctrlKey ? 4 : 1) * (event.deltaMode ? 30 : 1);
      move(STEP ** clamp(-turned / 100, -2, 2), placeIn(glass, event));
    },
    { passive: false },
  );
}

const ZOOMS = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 };
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function followKey(event, move) {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || !(key in ZOOMS || key in ARROWS)) return;
  event.preventDefault();
  const [x, y] = ARROWS[key] ?? [0, 0];
  move(ZOOMS[key] ?? 1, { x: 0, y: 0 }, { x: -x * NUDGE, y: -y * NUDGE });
}
