// The geometry of outlines. A point is [x, y], and an outline is a list of them.

export const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
export const halfway = ([x, y], [otherX, otherY]) => [(x + otherX) / 2, (y + otherY) / 2];
export const walls = (outline) => outline.map((corner, at) => [corner, outline[(at + 1) % outline.length]]);

export function boxOf(points) {
  const [across, down] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top, right, bottom] = [Math.min(...across), Math.min(...down), Math.max(...across), Math.max(...down)];
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

export function rectangle(...points) {
  const { left, top, right, bottom } = boxOf(points);
  return [[left, top], [right, top], [right, bottom], [left, bottom]];
}

export const isRectangle = (outline) => outline.length === 4 && walls(outline).every(([from, to]) => from[0] === to[0] || from[1] === to[1]);
export const sizeOf = (outline) => Math.abs(walls(outline).reduce((sum, [[x, y], [endX, endY]]) => sum + x * endY - endX * y, 0)) / 2;
/** A corner that has been dragged onto the next is no longer one. */
export const tidied = (outline) => walls(outline).filter(([from, to]) => gap(from, to) > 0).map(([from]) => from);

/** Return where a level line crosses the walls, from the left. */
function crossings(outline, level) {
  const crossed = walls(outline).filter(([[, y], [, endY]]) => y <= level !== endY <= level);
  return crossed.map(([[x, y], [endX, endY]]) => x + ((level - y) * (endX - x)) / (endY - y)).sort((a, b) => a - b);
}

export const holds = (outline, [x, y]) => crossings(outline, y).filter((it) => it < x).length % 2 === 1;

/** Return a point that is inside an outline, whatever its shape. */
export function middleOf(outline) {
  const { left, top, bottom } = boxOf(outline);
  const level = (top + bottom) / 2;
  const spans = crossings(outline, level).flatMap((x, at, all) => (at % 2 ? [[all[at - 1], x]] : []));
  const [from, to] = spans.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] ?? [left, left];
  return [(from + to) / 2, level];
}
