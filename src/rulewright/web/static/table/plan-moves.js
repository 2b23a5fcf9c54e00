// Playing on the plan: taking up a figure, and putting it down by a tap, a drag or the keys.

import { explain, tableUrl } from "../requests.js";
import { openPart } from "./dialog.js";
import { ARROWS, apart } from "./gestures.js";
import { bringIntoView, glass, middleOf, onPlan } from "./plan-view.js";
import { isConfirmed } from "./questions.js";
import { send, usesRealDice } from "./sending.js";
import { coverTap, whileTaken } from "./taps.js";

// Pixels that make a press a drag, and milliseconds within which a second tap is an accident.
const DRAG_FROM = 8;
const SECOND_TAP = 500;
const SAID_FOR = 8000;
const TARGET = "[data-area], [data-door]";

const { body } = document;
const referee = body.matches(".referee");
const HINTED = `plan hinted ${body.dataset.table} ${body.dataset.seat}`;
const inPlan = (selector) => document.querySelector(`#plan ${selector}`);
const ownPieces = () => [...document.querySelectorAll("#plan .piece.own")];

let held = { who: "", since: 0 };
let press = null;
let unsaying;
const heldPiece = () => ownPieces().find(({ dataset }) => dataset.who === held.who);

function say(refusal) {
  inPlan(".refusal")?.replaceChildren(refusal);
  clearTimeout(unsaying);
  if (refusal) unsaying = setTimeout(say, SAID_FOR, "");
}

function showHeld() {
  const [piece, hand] = [heldPiece(), inPlan(".plan-hand")];
  if (!hand) return;
  inPlan(".plan-hint").hidden = Boolean(localStorage.getItem(HINTED) || inPlan(".plan-bare"));
  for (const each of ownPieces()) each.ariaPressed = each === piece;
  hand.hidden = !piece;
  if (!piece) return;
  const { who, name, in: area } = piece.dataset;
  hand.querySelector("b").textContent = name;
  hand.querySelector("[data-open]").dataset.open = `moves/${who}`;
  const lift = hand.querySelector("[data-send]");
  if (lift) Object.assign(lift, { hidden: !area }).dataset.send = JSON.stringify({ do: "lift-figure", who });
}

function hold(piece) {
  localStorage.setItem(HINTED, "true");
  held = { who: piece?.dataset.who ?? "", since: performance.now() };
  say("");
  showHeld();
}

/** In a fight a game may have its own move for going somewhere, which is made in place of a plain one. */
async function go(piece, target) {
  const [{ who, name, steps = "{}" }, { area, door }] = [piece.dataset, target.dataset];
  hold(null);
  if (area === piece.dataset.in) return;
  const step = new Map(Object.entries(JSON.parse(steps))).get(area ?? door);
  if (step && !step.command) return openPart(step.form);
  if (step?.confirm && !(await isConfirmed(step.confirm))) return;
  const command = { ...(step?.command ?? { do: "place", who, area, door }), "drawn-after": body.dataset.cursor };
  if (step && usesRealDice()) command["real-dice"] = true;
  try {
    await whileTaken(piece, send({ command, label: `${name} to ${area ?? "the door"}` }));
  } catch (error) {
    say(explain(error));
  }
}

function choosePiece(piece) {
  if (!piece.matches(".own")) {
    coverTap();
    openPart(`figure/${piece.dataset.who}`);
  } else if (piece !== heldPiece()) hold(piece);
  else if (performance.now() - held.since > SECOND_TAP) hold(null);
}

function chooseTarget(target) {
  const own = ownPieces();
  const piece = heldPiece() ?? (!referee && own.length === 1 ? own[0] : null);
  if (!piece && !referee) return say(own.length ? "Tap one of your figures first." : "You have no figure to move. Take a character first.");
  coverTap();
  if (piece) return go(piece, target);
  hold(null);
  openPart(`area/${target.dataset.area}`);
}

function toggleFull(button) {
  const full = body.classList.toggle("plan-full");
  button.ariaPressed = full;
  coverTap();
  document.dispatchEvent(new Event("shown"));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!target.closest("#plan") || event.defaultPrevented || (event.detail && press?.dragged)) return;
  if (target.closest(".piece")) choosePiece(target.closest(".piece"));
  else if (target.closest(TARGET)) chooseTarget(target.closest(TARGET));
  else if (target.closest(".plan-enlarge")) toggleFull(target.closest("button"));
  else if (target.closest(".plan-words, .plan-glass")) hold(null);
});

// Dragging

function targetAt({ clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY);
  return under.map((element) => element.closest(`#plan :is(${TARGET})`)).find(Boolean);
}

function markTarget(target) {
  inPlan(".aimed")?.classList.remove("aimed");
  target?.classList.add("aimed");
}

function endDrag() {
  press?.piece?.parentElement?.classList.remove("dragged");
  press?.piece?.parentElement?.style.removeProperty("transform");
  markTarget(null);
  if (press) Object.assign(press, { piece: null, id: null });
}

document.addEventListener("pointerdown", (event) => {
  endDrag();
  const piece = event.isPrimary && !event.button ? event.target.closest(".piece.own") : null;
  press = { piece, id: event.pointerId, x: event.clientX, y: event.clientY, dragged: !event.isPrimary };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.id) return;
  press.dragged ||= apart(press, { x: event.clientX, y: event.clientY }) > DRAG_FROM;
  if (!press.dragged || !press.piece?.isConnected) return;
  const spot = press.piece.parentElement;
  spot.classList.add("dragged");
  spot.style.transform = `translate(${event.clientX - press.x}px, ${event.clientY - press.y}px)`;
  markTarget(targetAt(event));
});

document.addEventListener("pointercancel", endDrag);
document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== press?.id) return;
  const [{ piece, dragged }, target] = [press, press.piece && targetAt(event)];
  endDrag();
  if (dragged && target) go(piece, target);
});

// The keys

/** The nearest area or door in a direction. One that is straight ahead beats a nearer one to the side. */
function nextTarget(from, [across, down]) {
  const start = middleOf(from);
  const scored = [...glass.querySelectorAll(TARGET)].map((target) => {
    const { x, y } = middleOf(target);
    const [ahead, aside] = [(x - start.x) * across + (y - start.y) * down, (x - start.x) * down + (y - start.y) * across];
    return { target, ahead, score: ahead + 3 * Math.abs(aside) };
  });
  const isOwnArea = ({ dataset }) => dataset.area && dataset.area === from.dataset.in;
  return scored.filter(({ target, ahead }) => ahead > 1 && !isOwnArea(target)).sort((a, b) => a.score - b.score)[0]?.target;
}

document.addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    if (key === "Escape" && !document.querySelector("dialog[open]")) {
      if (heldPiece()) hold(null);
      else if (body.matches(".plan-full")) inPlan(".plan-enlarge")?.click();
    }
    if (target === glass || !glass?.contains(target)) return;
    if (key in ARROWS) nextTarget(target, ARROWS[key])?.focus({ preventScroll: true });
    else if (target instanceof SVGElement && (key === "Enter" || key === " ")) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else return;
    event.preventDefault();
  },
  true,
);

document.addEventListener("focusin", ({ target }) => {
  if (target !== glass && glass?.contains(target) && target.matches(":focus-visible")) bringIntoView(onPlan(middleOf(target)));
});

// A plan that is only a picture cannot be played on until its areas are outlined.
document.addEventListener("sent", ({ detail: { form, command } }) => {
  if (form?.id === "form-new-plan" && !command.text?.trim()) location.assign(tableUrl("/tables/ID/adventure", { plan: command.name.trim() }));
});

document.addEventListener("drawn", () => {
  if (!glass) body.classList.remove("plan-full");
  inPlan(".plan-enlarge")?.setAttribute("aria-pressed", body.matches(".plan-full"));
  showHeld();
});
showHeld();
