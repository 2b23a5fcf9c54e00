// Runs a forecast, and draws each report as it streams in. Earlier forecasts stay below, to compare with.

import { explain, tableUrl } from "../requests.js";
import { morph } from "./morph.js";

const KEPT = 4;
let running;

function questionOf(form) {
  const fields = (selector) => [...form.querySelectorAll(selector)];
  const on = (side) => fields("[data-who]").filter(({ value }) => value === side).map(({ dataset }) => dataset.who);
  const rulings = fields("#forecast-rulings [name]").map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value]);
  const { margin, seed } = form.elements;
  return { side: on("side"), against: on("against"), rulings: Object.fromEntries(rulings), margin: margin.value, seed: seed.value };
}

/** Each line of the reply, which is one report. */
export async function* reports(question, signal) {
  const body = JSON.stringify(question);
  const response = await fetch(tableUrl("/tables/ID/forecast"), { method: "POST", body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
  if (rest) yield JSON.parse(rest);
}

async function run(form) {
  const [refusal, shelf] = [form.querySelector(".refusal"), document.querySelector("#forecasts")];
  const result = document.createElement("section");
  // The server takes an empty side to mean everyone else, who may be marked as not there.
  const { side, against } = questionOf(form);
  if (!side.length || !against.length) {
    refusal.textContent = "A fight needs two sides. Put someone with the party, and someone against it.";
    return;
  }
  running?.abort();
  const { signal } = (running = new AbortController());
  refusal.textContent = "";
  // A screen reader waits for the last report.
  result.ariaBusy = true;
  try {
    for await (const { html, message } of reports(questionOf(form), signal)) {
      if (message) refusal.textContent = message;
      if (!html) continue;
      morph(result, html);
      if (result.isConnected) continue;
      shelf.prepend(result);
      shelf.children[KEPT]?.remove();
      result.scrollIntoView({ block: "nearest" });
    }
  } catch (error) {
    if (!signal.aborted) refusal.textContent = explain(error);
  }
  result.ariaBusy = false;
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("#form-forecast")) return;
  event.preventDefault();
  run(event.target);
});
document.addEventListener("click", ({ target }) => target.matches("#form-forecast [name=stop]") && running?.abort());
