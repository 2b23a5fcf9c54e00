// Where turns come one at a time, one tap on "Run the foes" makes each foe's move as its turn comes.
// The run waits for a defence. It ends at the party's turn, at a foe's second turn, or with an undo.

const moved = new Set();
const nextButton = () => document.querySelector("#controls [data-runs]");

function carryOn() {
  if (!moved.size) return;
  const button = nextButton();
  if (!button && document.querySelector("#controls [data-paused]")) return;
  if (button?.dataset.runs === [...moved].at(-1)) return;
  if (!button || moved.has(button.dataset.runs)) return moved.clear();
  button.click();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-runs]");
  if (button) moved.add(button.dataset.runs);
});
// The news that brought the drawing may also be an undo, and has yet to move the cursor.
document.addEventListener("drawn", () => queueMicrotask(carryOn));
document.addEventListener("undone", () => moved.clear());
