// Pictures and adventures that come in by a button, a paste or a drop, and the links that take the draft out.

import { Refusal, explain, newId, post, tableUrl } from "../requests.js";
import { isConfirmed } from "../table/questions.js";
import { forgetRefused, isSaved, save, whyUnsaved } from "./draft.js";
import { writeHere } from "./inserting.js";
import { box } from "./lines.js";
import { attempt, refuse, say } from "./messages.js";
import { refresh, report } from "./report.js";

// The server's limits. It hangs up on more, which a browser reports as no network.
const MEGABYTES = { picture: 25, adventure: 200 };

export function checkSize(file, kind) {
  if (file.size > MEGABYTES[kind] * 2 ** 20) throw new Refusal(`That ${kind} is over ${MEGABYTES[kind]} MB. Make it smaller, and try again.`);
}

const isAdventure = ({ name }) => /\.(md|markdown|txt|zip)$/i.test(name);
const isStored = (name) => report.pictures.some((it) => it.toLowerCase() === name.toLowerCase());
const isWanted = (name) => report.missing.some((it) => it.toLowerCase() === name.toLowerCase());

/** Write the Markdown that shows a picture. */
export const writePicture = (name) => writeHere(`![](${/^[^\s()<>]+$/.test(name) ? name : `<${name.replace(/[<>]/g, "\\$&")}>`})`);

/** Return a name that needs no escaping. Whatever is pasted has the same name, so that gets a new one. */
function nameFor(file, pasted) {
  if (isWanted(file.name) || (isStored(file.name) && !pasted)) return file.name;
  const name = file.name.replace(/[^\p{L}\p{N}._-]+/gu, "-").replace("-.", ".").slice(-60);
  return pasted && isStored(name) ? name.replace(/(\.\w+)?$/, `-${newId().slice(0, 4)}$1`) : name;
}

async function addPicture(file, pasted) {
  checkSize(file, "picture");
  const name = nameFor(file, pasted);
  const [stored, wanted] = [isStored(name), isWanted(name)];
  if (stored && !(await isConfirmed(`There is a picture called ${name}. Replace it with this one?`))) return;
  say(`Sending ${name}…`);
  await post(tableUrl("/api/tables/ID/pictures", { name }), file);
  if (!wanted && !box.value.includes(name)) writePicture(name);
  await save();
  await refresh();
  say(`Added ${name}.`);
}

async function importAdventure(file) {
  checkSize(file, "adventure");
  const question = `Replace your draft with ${file.name}? The draft has changes that the table does not.`;
  const send = (replace) => post(tableUrl("/api/tables/ID/adventure", { draft: true, replace }), file);
  await save();
  await refresh();
  const asked = !isSaved() || report.has_changes;
  if (asked && !(await isConfirmed(question))) return;
  say(`Importing ${file.name}…`);
  try {
    await send(asked);
  } catch (error) {
    // Another device has typed meanwhile.
    if (!error.reply?.has_changes) throw error;
    if (!(await isConfirmed(question))) return say();
    await send(true);
  }
  forgetRefused();
  await refresh();
  say(`${file.name} is now your draft.`);
}

let arriving = Promise.resolve();

/** Take in files one after another. One that is refused does not stop the rest. */
function takeIn(files, how) {
  arriving = arriving.then(async () => {
    const refusals = [];
    for (const file of files) await how(file).catch((error) => refusals.push(`${file.name}: ${explain(error)}`));
    if (refusals.length) refuse(refusals.join("\n"));
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  takeIn([...target.files], target.id === "import" ? importAdventure : addPicture);
  target.value = "";
});

box.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor copies a picture of the words along with them.
  if (!files.length || (types.includes("text/html") && event.clipboardData.getData("text/plain").trim())) return;
  event.preventDefault();
  takeIn([...files], (file) => (isAdventure(file) ? importAdventure(file) : addPicture(file, true)));
});

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  takeIn([...event.dataTransfer.files], (file) => (isAdventure(file) ? importAdventure(file) : addPicture(file)));
});

// These links are answered from the stored draft, so the last words go first.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-of-draft]");
  if (!link || isSaved()) return;
  event.preventDefault();
  attempt(link, async () => {
    if (!(await save())) throw new Refusal(whyUnsaved());
    location.assign(link.href);
  });
});
