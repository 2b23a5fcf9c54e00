// Undo and redo, each named for what it would do.

/** The id of the event that each button names, so that the server need not send it again. */
export const heldSteps = {};

export function showSteps(steps) {
  for (const button of document.querySelectorAll("[data-step]")) {
    const { step } = button.dataset;
    if (steps[step] === undefined) continue;
    const [event, headline] = steps[step] ?? [];
    heldSteps[step] = event ?? "";
    const word = step === "undo" ? "Undo" : "Redo";
    button.title = event ? `${word}: ${headline}` : word;
    // Redo is named to a pointer and a screen reader. Its name on screen would squeeze Undo's.
    [button.textContent, button.ariaLabel] = step === "undo" ? [button.title, null] : [word, button.title];
    button.dataset.send = JSON.stringify({ do: step, event });
    button[step === "undo" ? "disabled" : "hidden"] = !event;
  }
}

showSteps(JSON.parse(document.querySelector("#first-steps").textContent));
// The steady count stops as undo is tapped, and not only once it has been taken.
document.querySelector("#undo")?.addEventListener("click", () => document.dispatchEvent(new Event("undone")));
