// A tap shows at once that it was taken, and a second one that follows by accident lands on nothing.

// The page may be redrawn between the two, so it is the place that is covered and not the button.
const COVERED = 700;

let last = { pointed: false };
let keysFrom = 0;

document.addEventListener(
  "click",
  (event) => {
    last = { pointed: event.detail > 0, x: event.clientX, y: event.clientY };
    const byKey = !last.pointed && event.target === document.activeElement;
    const repeated = byKey && event.timeStamp < keysFrom && !event.target.closest("[data-counts]");
    if (repeated || event.target.closest("[data-taken]")) {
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
