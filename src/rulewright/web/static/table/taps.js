// A tap shows at once that it was taken, and a second one that follows by accident lands on nothing.

// The page may be redrawn between the two, so it is the place that is covered and not the button.
const COVERED = 700;
// Pixels from the middle of a ripple to its edge.
const REACH = 32;

let last = { pointed: false };
let keysFrom = 0;
let cover = null;

/** A busy phone may get to a tap only when the ripple has gone, so it also counts when the tap was made. */
const wasCovered = ({ at, x, y }) => cover && at > cover.at && at < cover.until && Math.hypot(x - cover.x, y - cover.y) < REACH;

document.addEventListener(
  "click",
  (event) => {
    last = { pointed: event.detail > 0, x: event.clientX, y: event.clientY, at: event.timeStamp };
    const byKey = !last.pointed && event.target === document.activeElement;
    const repeated = byKey && event.timeStamp < keysFrom && !event.target.closest("[data-counts]");
    if (repeated || (last.pointed && wasCovered(last)) || event.target.closest("[data-taken]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

const ripples = () => document.querySelectorAll(".ripple");

/** Whatever is under an open dialog cannot be hit, so a ripple has to be in the topmost one. */
export function raiseRipples() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  for (const ripple of ripples()) if (ripple.parentElement !== top) top.append(ripple);
}

/** Cover the place of the tap that is being handled. */
export function coverTap() {
  if (!last.pointed) {
    if (document.activeElement?.matches("button")) keysFrom = performance.now() + COVERED;
    return;
  }
  const ripple = Object.assign(document.createElement("span"), { className: "ripple" });
  Object.assign(ripple.style, { left: `${last.x}px`, top: `${last.y}px` });
  document.body.append(ripple);
  raiseRipples();
  cover = { ...last, until: last.at + COVERED };
  last = { pointed: false };
  setTimeout(() => ripple.remove(), COVERED);
}

/** Show a button as taken, and keep it from being pressed, until its work is done. */
export async function whileTaken(button, work) {
  button?.setAttribute("data-taken", "");
  try {
    return await work;
  } finally {
    button?.removeAttribute("data-taken");
  }
}
