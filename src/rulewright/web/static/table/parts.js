// The parts of the page. The server draws only those on screen, and sends only what has changed in them.

import { morph } from "./morph.js";

// What fits in one message to the server.
const MOST_NAMED = 300;

const places = () => [...document.querySelectorAll("[data-part]")];
export const isVisible = (element) => element.getClientRects().length > 0;

/** The latest of each part, by name, whether or not it has a place just now. */
const latest = new Map(
  places()
    .filter(({ dataset }) => dataset.digest)
    .map(({ dataset, innerHTML }) => [dataset.part, { digest: dataset.digest, html: dataset.source ?? innerHTML }]),
);

export function heldParts() {
  const placed = places().filter(({ dataset }) => latest.has(dataset.part)).slice(0, MOST_NAMED);
  return Object.fromEntries(placed.map(({ dataset }) => [dataset.part, latest.get(dataset.part).digest]));
}

export function onScreen() {
  const outermost = places().filter((place) => !place.parentElement.closest("[data-part]"));
  const shown = outermost.filter((place) => isVisible(place.closest(".pane, dialog") ?? document.body));
  const folds = [...document.querySelectorAll("details[data-fold][open]")].slice(0, MOST_NAMED);
  return { parts: shown.map(({ dataset }) => dataset.part), folds: folds.map(({ id }) => id) };
}

function patched(html, pieces) {
  const lines = html.split("\n");
  return pieces.flatMap((piece) => (typeof piece === "string" ? [piece] : lines.slice(...piece))).join("\n");
}

export function receiveParts(parts) {
  for (const [name, [digest, change]] of Object.entries(parts)) {
    latest.set(name, { digest, html: typeof change === "string" ? change : patched(latest.get(name).html, change) });
  }
  drawParts();
}

/** Bring every place up to date. Drawing one may make places for more. */
export function drawParts() {
  const isBehind = ({ dataset }) => latest.has(dataset.part) && latest.get(dataset.part).digest !== dataset.digest;
  const focused = document.activeElement;
  const home = focused?.closest("[data-part]");
  for (let behind; (behind = places().filter(isBehind)).length; ) {
    for (const place of behind) {
      const { digest, html } = latest.get(place.dataset.part);
      morph(place, html);
      place.dataset.digest = digest;
    }
  }
  // Someone at a keyboard whose button has gone carries on from where it was.
  if (home?.isConnected && !focused.isConnected) {
    home.tabIndex = -1;
    home.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("drawn"));
}
