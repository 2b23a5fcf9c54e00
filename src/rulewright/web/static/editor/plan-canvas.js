// Draws the plan that is being outlined, and keeps the part of it that is in view.

import { clamp, placeIn } from "../table/gestures.js";
import { areaCalled, plan } from "./plan-changes.js";
import { boxOf, halfway, isRectangle, middleOf, walls } from "./plan-shapes.js";

const BLANK = [[0, 0], [800, 600]];
const MARKS = { open: "", locked: "L", secret: "S" };

export const canvas = document.querySelector("#plan-canvas");
const [picture, shapes] = canvas.children;

/** What is in hand: the chosen `area` or `way`, and whatever is being drawn or dragged. */
export const hand = {};
/** The point in the middle of the canvas, and the plan's units to a pixel. */
export const view = { x: 0, y: 0, pixel: 1 };

function whole() {
  const sheet = plan.backdrop ? [[0, 0], [plan.backdrop.width, plan.backdrop.height]] : [];
  const points = [...sheet, ...plan.areas.flatMap(({ outline }) => outline)];
  return boxOf(points.length ? points : BLANK);
}

function fittingPixel({ width, height }) {
  const glass = canvas.getBoundingClientRect();
  // With no picture there is room round the areas for more.
  return Math.max(width / glass.width, height / glass.height) * (plan.backdrop ? 1.08 : 1.6);
}

export function fit() {
  const box = whole();
  Object.assign(view, { x: box.left + box.width / 2, y: box.top + box.height / 2, pixel: fittingPixel(box) });
  draw();
}

/** Zoom by a factor about a place on the glass, and carry that place to another. */
export function move(factor, from = { x: 0, y: 0 }, to = from) {
  if (!plan) return;
  if (!factor) return fit();
  const [x, y] = [view.x + from.x * view.pixel, view.y + from.y * view.pixel];
  const fitting = fittingPixel(whole());
  const pixel = clamp(view.pixel / factor, Math.min(0.1, fitting), 4 * fitting);
  Object.assign(view, { x: x - to.x * pixel, y: y - to.y * pixel, pixel });
  draw();
}

export function pointOf(event) {
  const { x, y } = placeIn(canvas, event);
  return [view.x + x * view.pixel, view.y + y * view.pixel];
}

/** Slide the view just enough to have a point in it. */
export function keepInView([x, y]) {
  const { width, height } = canvas.getBoundingClientRect();
  const [across, down] = [width, height].map((side) => (side / 2 - 20) * view.pixel);
  Object.assign(view, { x: clamp(view.x, x - across, x + across), y: clamp(view.y, y - down, y + down) });
}

const outlineOf = ({ name, outline }) => (name === hand.area && hand.reshaped) || outline;

/** Return where a way's mark goes: between its areas, on the line from one name to the other. */
export const markOf = ({ areas }) => halfway(...areas.map((name) => middleOf(outlineOf(areaCalled(name)))));

/** Return the chosen area's handles. One in the middle of a polygon's wall adds a corner. */
export function handles() {
  const area = hand.area && areaCalled(hand.area);
  if (!area) return [];
  const outline = outlineOf(area);
  const corners = outline.map((point, at) => ({ point, at }));
  return isRectangle(outline) ? corners : [...corners, ...walls(outline).map((wall, at) => ({ point: halfway(...wall), at: at + 1, adds: true }))];
}

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

const classes = (named) => Object.keys(named).filter((name) => named[name]).join(" ");
const line = (points, kind) => shape("polyline", { points: points.join(" "), class: kind });
const dot = ([cx, cy], pixels, kind) => shape("circle", { cx, cy, r: pixels * view.pixel, class: kind });
const words = ([x, y], text, kind) => shape("text", { x, y, class: kind, "font-size": 14 * view.pixel }, text);

function* drawing() {
  const { way, joining, tapped, drawn, cursor } = hand;
  for (const area of plan.areas) {
    const kind = classes({ area: true, chosen: [hand.area, joining?.from, joining?.to].includes(area.name), loose: plan.backdrop && !area.outlined });
    for (const each of ["casing", kind]) yield shape("polygon", { points: outlineOf(area).join(" "), class: each });
  }
  for (const each of plan.ways) yield line(each.areas.map((name) => middleOf(outlineOf(areaCalled(name)))), `way ${each.passing}`);
  for (const area of plan.areas) yield words(middleOf(outlineOf(area)), area.name, "name");
  for (const each of plan.ways) {
    const chosen = way?.every((name) => each.areas.includes(name));
    yield dot(markOf(each), each.passing === "open" ? 7 : 10, classes({ mark: true, [each.passing]: true, chosen }));
    yield words(markOf(each), MARKS[each.passing], "sign");
  }
  if (joining) yield line(joining.line, "pending");
  if (drawn) yield shape("polygon", { points: drawn.join(" "), class: "area chosen" });
  if (tapped) yield line([...tapped, hand.pointer ?? tapped.at(-1)], "pending");
  for (const [at, point] of (tapped ?? []).entries()) yield dot(point, at ? 5 : 9, "handle");
  for (const { point, adds } of handles()) yield dot(point, adds ? 4 : 7, "handle");
  if (cursor) yield dot(cursor, 9, "cursor");
  if (cursor) yield dot(cursor, 1, "cursor");
}

export function draw() {
  const { width, height } = canvas.getBoundingClientRect();
  if (!plan || !width) return;
  const { x, y, pixel } = view;
  canvas.setAttribute("viewBox", [x - (width * pixel) / 2, y - (height * pixel) / 2, width * pixel, height * pixel].join(" "));
  const { address: href = "", ...size } = plan.backdrop ?? { width: 0, height: 0 };
  for (const [name, value] of Object.entries({ href, ...size })) if (picture.getAttribute(name) !== `${value}`) picture.setAttribute(name, value);
  shapes.replaceChildren(...drawing());
}

new ResizeObserver(draw).observe(canvas.parentElement);
