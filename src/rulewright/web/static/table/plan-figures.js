// Standing the figures in their areas, as large as there is room for.

// Pixels across a figure's place, and the further height of its name where there is room for that.
const SMALLEST = 15;
const LARGEST = 64;
const NAMED_FROM = 46;
const NAME = 14;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
/** Each figure's area and place when it was last stood. */
const stood = new WeakMap();

/** The columns that let so many places be largest in a box, if each needs `extra` more height. */
function grid(count, width, height, extra, largest) {
  let best = { size: -Infinity };
  for (let columns = count; columns > 0; columns--) {
    const rows = Math.ceil(count / columns);
    const size = Math.min(width / columns, height / rows - extra, largest);
    if (size > best.size) best = { columns: Math.ceil(count / rows), rows, size, extra };
  }
  return best;
}

function arrange(area, count, { inGlass, scale, textScale }) {
  const [x, y, width, height] = area.dataset.floor.split(" ").map(Number);
  const name = area.querySelector("text").getBBox();
  const top = Math.max(y, name.y + name.height);
  const room = [width * scale * 0.92, (y + height - top) * scale * 0.92];
  const named = grid(count, ...room, NAME * textScale, LARGEST * textScale);
  const chosen = named.size >= NAMED_FROM * textScale ? named : grid(count, ...room, 0, NAMED_FROM * textScale);
  return { ...chosen, size: Math.max(chosen.size, SMALLEST), middle: inGlass({ x: x + width / 2, y: (top + y + height) / 2 }) };
}

function stand(piece, place, size, named) {
  const spot = piece.parentElement;
  const before = stood.get(spot);
  spot.style.translate = `${place.x}px ${place.y}px`;
  spot.style.setProperty("--size", `${size}px`);
  spot.classList.toggle("named", named);
  spot.classList.add("stood");
  stood.set(spot, { ...place, area: piece.dataset.in });
  if (!before || before.area === piece.dataset.in || calm.matches) return;
  const from = `translate(${before.x - place.x}px, ${before.y - place.y}px)`;
  spot.animate({ transform: [from, "none"] }, { duration: 400, easing: "ease-in-out" });
}

export function standFigures(glass, view) {
  const byArea = new Map();
  for (const piece of glass.querySelectorAll(".piece")) {
    const area = view.areaCalled(piece.dataset.in);
    if (area) byArea.set(area, [...(byArea.get(area) ?? []), piece]);
  }
  // All the measuring comes first, so that the page is laid out once.
  const groups = [...byArea].map(([area, pieces]) => [pieces, arrange(area, pieces.length, view)]);
  for (const [pieces, { columns, rows, size, extra, middle }] of groups) {
    pieces.forEach((piece, count) => {
      const row = Math.floor(count / columns);
      const inRow = Math.min(columns, pieces.length - row * columns);
      const x = middle.x + ((count % columns) - (inRow - 1) / 2) * size;
      stand(piece, { x, y: middle.y + (row - (rows - 1) / 2) * (size + extra) - extra / 2 }, size, extra > 0);
    });
  }
}
