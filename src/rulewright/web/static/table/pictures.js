// A file input with `data-picture` uploads the referee's pictures, and one with `data-portrait` a character's portrait.

import { Refusal, explain, post, tableUrl } from "../requests.js";
import { whileTaken } from "./taps.js";
import "./viewer.js";

// The server's limit. It hangs up on more, which a browser reports as no network.
const MEGABYTES = 25;

/** Say one thing under a chooser, in place of what was said before. */
function say(chooser, text, { refusal = false } = {}) {
  const place = chooser.closest(".buttons") ?? chooser.closest("label") ?? chooser;
  if (place.nextElementSibling?.matches(".upload")) place.nextElementSibling.remove();
  if (!text) return;
  const line = Object.assign(document.createElement("p"), { textContent: text, role: refusal ? "alert" : "status" });
  line.className = `upload wide ${refusal ? "refusal" : "help"}`;
  line.dataset.added = "";
  place.after(line);
}

async function upload(chooser, file) {
  if (file.size > MEGABYTES * 2 ** 20) throw new Refusal(`That picture is over ${MEGABYTES} MB. Make it smaller, and try again.`);
  const { portrait, picture: field } = chooser.dataset;
  // A phone calls every photograph image.jpg, so one that is for a form must not replace the last.
  const query = portrait ? { who: portrait } : { name: file.name, ...(field && { replace: false }) };
  const { name } = await (await post(tableUrl("/api/tables/ID/pictures", query), file)).json();
  const named = field && chooser.form?.querySelector(`[name="${field}"]`);
  if (named) named.value = name;
  chooser.dispatchEvent(new CustomEvent("picture", { bubbles: true, detail: { name } }));
}

async function uploadAll(chooser) {
  const refusals = [];
  // Its form must not go without the picture.
  chooser.setCustomValidity("The picture is still being sent.");
  for (const file of [...chooser.files]) {
    say(chooser, `Sending ${file.name}…`);
    await upload(chooser, file).catch((error) => refusals.push(`${chooser.multiple ? `${file.name}: ` : ""}${explain(error)}`));
  }
  chooser.setCustomValidity("");
  say(chooser, refusals.join(" "), { refusal: true });
  // In a form it goes on showing what was chosen. Otherwise the same file can be chosen again.
  if (refusals.length || !chooser.dataset.picture) chooser.value = "";
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-picture], [data-portrait]")) whileTaken(target.closest("label") ?? target, uploadAll(target));
});
