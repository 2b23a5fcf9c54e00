// Forecasts of the draft's fights, each drawn under its scene as the reports stream in.

import { explain } from "../requests.js";
import { reports } from "../table/forecast.js";
import { morph } from "../table/morph.js";
import { coverTap, whileTaken } from "../table/taps.js";
import { save } from "./draft.js";

let running;

async function forecast(scene, place) {
  const [refusal, result] = [place.querySelector(".refusal"), place.querySelector(".forecast")];
  running?.abort();
  const { signal } = (running = new AbortController());
  refusal.textContent = "";
  result.replaceChildren();
  // A screen reader waits for the last report.
  result.ariaBusy = true;
  try {
    await save();
    for await (const { html, message } of reports({ scene, draft: true }, signal)) {
      if (message) refusal.textContent = message;
      if (html) morph(result, html);
    }
  } catch (error) {
    if (signal.aborted) result.replaceChildren();
    else refusal.textContent = explain(error);
  }
  result.ariaBusy = false;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-forecast]");
  if (!button) return;
  coverTap();
  whileTaken(button, forecast(button.dataset.forecast, button.closest("li")));
});
