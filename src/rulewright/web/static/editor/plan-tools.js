// What a press does on the canvas. A drag is a press and a release, which the keyboard gives as Enter and Enter again.

import { ARROWS, clamp, followGestures, followKey } from "../table/gestures.js";
import { canvas, draw, hand, handles, keepInView, markOf, move, pointOf, view } from "./plan-canvas.js";
import { areaCalled, make, plan, wayBetween } from "./plan-changes.js";
import { boxOf, gap, holds, isRectangle, middleOf, rectangle, sizeOf, tidied } from "./plan-shapes.js";

// Pixels on the screen: how near a press must come, how near a corner must be to line up, and a tap's wobble.
const [REACH, SNAP, WOBBLE] = [16, 7, 6];
const MOST_CORNERS = 40;

/** The press that is under way. It has `drag` and `release`, or else only `tap`, and then a drag slides the view. */
let press = null;
let pressedAt;
const fingers = new Set();

const changed = () => document.dispatchEvent(new Event("plan"));
const isNear = (point, other, pixels = REACH) => gap(point, other) <= pixels * view.pixel;
const isRoomy = (outline) => outline.length > 2 && sizeOf(outline) > (WOBBLE * view.pixel) ** 2;
/** The smallest, so that a closet can be chosen in a hall. */
const areaAt = (point) => plan.areas.filter(({ outline }) => holds(outline, point)).sort((a, b) => sizeOf(a.outline) - sizeOf(b.outline))[0];
const wayAt = (point) => plan.ways.find((way) => isNear(point, markOf(way)));

/** Put down whatever is in hand, and choose an area, a way or nothing. */
export function choose({ area, way, drawn } = {}) {
  press = null;
  Object.assign(hand, { area, way, drawn, naming: Boolean(drawn), reshaped: null, joining: null, tapped: null });
  changed();
}

function chooseAt(point) {
  const way = wayAt(point);
  choose(way ? { way: way.areas } : { area: areaAt(point)?.name });
}

/** Return the nearest whole point on the picture, in line with any corner that it is close to. */
function snapped(point, own = []) {
  const corners = [...own, ...plan.areas.flatMap(({ name, outline }) => (name === hand.area ? [] : outline))];
  const sides = plan.backdrop && [plan.backdrop.width, plan.backdrop.height];
  return point.map((value, axis) => {
    const [nearest] = corners.map((it) => it[axis]).sort((a, b) => Math.abs(a - value) - Math.abs(b - value));
    const lined = Math.abs(nearest - value) <= SNAP * view.pixel ? nearest : Math.round(value);
    return sides ? clamp(lined, 0, sides[axis]) : lined;
  });
}

function reshaping(area, reshape) {
  return {
    drag: (point) => (hand.reshaped = reshape(point)),
    release() {
      const outline = tidied(hand.reshaped);
      choose({ area: area.name });
      if (isRoomy(outline) && outline.length <= MOST_CORNERS) make({ change: "outline", area: area.name, outline });
    },
  };
}

function movingCorner({ at, adds }) {
  const area = areaCalled(hand.area);
  const { outline } = area;
  const others = outline.filter((_, place) => adds || place !== at);
  if (isRectangle(outline)) return reshaping(area, (point) => rectangle(outline[(at + 2) % 4], snapped(point)));
  return reshaping(area, (point) => outline.toSpliced(at, adds ? 0 : 1, snapped(point, others)));
}

function movingArea(area, from) {
  const { left, top, width, height } = boxOf(area.outline);
  const onPicture = (value, side, own) => (plan.backdrop ? clamp(value, 0, Math.max(0, plan.backdrop[side] - own)) : value);
  return reshaping(area, ([x, y]) => {
    hand.area = area.name;
    const [newLeft, newTop] = snapped([left + x - from[0], top + y - from[1]]);
    const [across, down] = [onPicture(newLeft, "width", width) - left, onPicture(newTop, "height", height) - top];
    return area.outline.map(([cornerX, cornerY]) => [cornerX + across, cornerY + down]);
  });
}

/** End the polygon that is being tapped out. */
export function finishPolygon() {
  if (isRoomy(hand.tapped ?? [])) choose({ drawn: hand.tapped });
}

/** Take back the polygon's last corner, and return whether it had one. */
export function takeBackCorner() {
  if (!hand.tapped) return false;
  hand.tapped = hand.tapped.length > 1 ? hand.tapped.slice(0, -1) : null;
  changed();
  return true;
}

export function join(area, to) {
  if (!wayBetween(area, to)) make({ change: "join", area, to, passing: "open" });
  choose({ way: [area, to] });
}

// Each returns the press that begins at a point.
const tools = {
  rectangle: (start) => ({
    tap: chooseAt,
    drag(point) {
      Object.assign(hand, { area: null, way: null });
      hand.drawn = rectangle(snapped(start), snapped(point));
    },
    release: () => choose(isRoomy(hand.drawn) ? { drawn: hand.drawn } : {}),
  }),
  polygon: () => ({
    tap(point) {
      const tapped = hand.tapped ?? [];
      if (tapped.length > 2 && isNear(point, tapped[0])) return finishPolygon();
      choose();
      const isAgain = tapped.length && isNear(point, tapped.at(-1), SNAP);
      hand.tapped = isAgain || tapped.length === MOST_CORNERS ? tapped : [...tapped, snapped(point, tapped)];
      changed();
    },
  }),
  join(start) {
    const from = !wayAt(start) && areaAt(start);
    if (!from) return { tap: chooseAt };
    return {
      // Two taps do as a drag does.
      tap: () => (hand.area && hand.area !== from.name ? join(hand.area, from.name) : choose({ area: from.name })),
      drag: (point) => (hand.joining = { from: from.name, to: areaAt(point)?.name, line: [middleOf(from.outline), point] }),
      release: () => ([undefined, from.name].includes(hand.joining.to) ? choose() : join(from.name, hand.joining.to)),
    };
  },
  move(start) {
    const area = !wayAt(start) && areaAt(start);
    // On a picture that is all areas, a drag must still be able to slide the view.
    return { tap: chooseAt, ...(area && area.name === hand.area && movingArea(area, start)) };
  },
};

function begin(start) {
  document.dispatchEvent(new Event("plan-pressed"));
  const [handle] = handles().filter(({ point }) => isNear(point, start)).sort((a, b) => gap(a.point, start) - gap(b.point, start));
  press = { start, ...(handle && hand.tool !== "join" ? movingCorner(handle) : tools[hand.tool](start)) };
}

function carry(point) {
  hand.pointer = point;
  if (press && (press.moved ||= !isNear(point, press.start, WOBBLE))) press.drag?.(point);
  if (press || hand.tapped || hand.cursor) draw();
}

function end() {
  const { moved, release, tap, start } = press;
  press = null;
  if (moved) release?.();
  else tap?.(start);
}

function abandon() {
  press = null;
  Object.assign(hand, { reshaped: null, joining: null, drawn: hand.naming ? hand.drawn : null });
  draw();
}

/** Drop what is half done, and return whether there was anything. */
export function dropHalfDone() {
  const had = Boolean(press || hand.tapped || hand.drawn);
  if (had) choose();
  return had;
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  if (event.button || !plan) return;
  // A touch would otherwise belong to a shape that is about to be drawn again.
  canvas.setPointerCapture(event.pointerId);
  [hand.cursor, pressedAt] = [null, [event.clientX, event.clientY]];
  if (fingers.add(event.pointerId).size > 1) abandon();
  else begin(pointOf(event));
});
canvas.addEventListener("pointermove", (event) => {
  if (!plan || hand.cursor || fingers.size > 1) return;
  // While the view slides, the same point of the plan stays under the pointer.
  if (press && !press.drag) press.moved ||= gap(pressedAt, [event.clientX, event.clientY]) > 2 * WOBBLE;
  else carry(pointOf(event));
});
canvas.addEventListener("pointerup", (event) => fingers.delete(event.pointerId) && press && end());
canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId) && abandon());
followGestures(canvas, { move: (factor, from, to) => (press?.drag && factor === 1) || move(factor, from, to) });

canvas.addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  if (!plan) return;
  if (!arrow && !["Enter", " "].includes(event.key)) return followKey(event, move);
  event.preventDefault();
  const cursor = (hand.cursor ??= [view.x, view.y]);
  if (arrow) {
    hand.cursor = cursor.map((value, axis) => value + arrow[axis] * (event.shiftKey ? 2 : 20) * view.pixel);
    keepInView(hand.cursor);
    carry(hand.cursor);
  } else if (press) end();
  else if (!event.repeat) {
    begin(cursor);
    if (!press.drag) end();
    draw();
  }
});
