// Posts in the log: a corrected one shows its latest words in its own place, and its author can correct it.

import { element } from "./elements.js";

const { dataset } = document.body;

export const idOf = (entry) => entry.id.replace("event-", "");
export const entryOf = (id) => document.getElementById(`event-${id}`);
export const authorOf = (entry) => entry.querySelector("time").title;
export const isPost = (entry) => Boolean(entry.querySelector(":scope > .talk"));
export const isMine = (entry) => authorOf(entry) === dataset.name;

/** Move a correction's words into its post, and leave a note that leads there. */
function applyCorrection(correction, post) {
  const [words, versions] = correction.querySelectorAll(":scope > :is(.talk, .versions)");
  post.querySelector(".talk").replaceWith(words);
  const earlier = post.querySelector(".versions");
  versions.querySelector("summary").after(...(earlier?.querySelectorAll(".was") ?? []));
  earlier?.remove();
  post.append(versions);
  correction.querySelector(".correct")?.remove();
  if (isMine(correction) || correction.previousElementSibling === post) return;
  const note = `${authorOf(correction)} corrects an earlier post`;
  correction.append(element("button", { className: "quiet to-post", onclick: () => point(post) }, note));
}

/** Bring an entry into view, and make it stand out for a moment. */
export function point(entry) {
  entry.scrollIntoView({ block: "center" });
  entry.animate({ background: ["var(--wash)", "var(--wash)", "transparent"] }, 2500);
}

function offerCorrection(entry) {
  const button = element("button", { className: "amend quiet correct", title: "Correct", ariaLabel: "Correct this post" });
  Object.assign(button.dataset, { dialog: "correct", with: JSON.stringify({ event: idOf(entry) }) });
  entry.querySelector("time").after(button);
}

export function showPosts(entries) {
  // Of a post that is too far back to be on the page, the first correction that is here takes the place.
  const standIns = new Map();
  for (const correction of entries.querySelectorAll("[data-corrects]:has(> .talk)")) {
    const { corrects } = correction.dataset;
    const post = entryOf(corrects) ?? standIns.get(corrects);
    if (post && isPost(post)) applyCorrection(correction, post);
    else standIns.set(corrects, correction);
  }
  if ("borrowed" in dataset) return;
  const mine = `.entry:has(> time[title="${CSS.escape(dataset.name)}"] + .talk)`;
  entries.querySelectorAll(mine).forEach(offerCorrection);
}
