// The buttons that write a part of an adventure, each in a place where it belongs.

import { say } from "./messages.js";
import { box, select, type } from "./lines.js";
import { report } from "./report.js";

const NOT_A_SCENE = /^## +(handout|character|plan) *:/i;
const BULLET = /^\s*[-*+] /;

/** Return each section's start and end, less its blank lines, and whether it is a scene. */
function sections() {
  const headings = [...box.value.matchAll(/^## .*/gm)];
  return headings.map(({ 0: heading, index: start }, place) => ({
    start,
    end: start + box.value.slice(start, headings[place + 1]?.index).trimEnd().length,
    isScene: !NOT_A_SCENE.test(heading),
  }));
}

const atCursor = (among) => among.findLast(({ start }) => start <= box.selectionStart);

/** Return the end of the paragraph, list or sheet that the cursor is in, so that none is cut in two. */
function endOfBlock() {
  const text = box.value;
  let from = box.selectionEnd;
  const fences = text.slice(0, from).match(/^```/gm) ?? [];
  if (fences.length % 2) from = Math.max(from, text.indexOf("\n```", from) + 1);
  const rest = text.slice(from).search(/\n(?=[ \t]*\n|## )|$/);
  const onBlankLine = text[from - 1] === "\n" && [undefined, "\n"].includes(text[from]);
  return text.slice(0, onBlankLine ? from : from + rest).trimEnd().length;
}

/** Write a block at the end of a line, and select the words in it that are to be typed over. */
function write(block, at, words = "") {
  const before = box.value.slice(box.value.lastIndexOf("\n", at - 1) + 1, at);
  const gap = !at ? "" : BULLET.test(before) && BULLET.test(block) ? "\n" : "\n\n";
  const after = /^\n\S/.test(box.value.slice(at, at + 2)) || at === box.value.length ? "\n" : "";
  type(gap + block + after, at);
  const start = at + gap.length + (words ? block.indexOf(words) : block.length);
  select(start, start + words.length);
}

/** Write a block where the cursor is. */
export const writeHere = (block) => write(block, endOfBlock());

function writeInScene(block, words) {
  const scenes = sections().filter(({ isScene }) => isScene);
  const scene = atCursor(scenes) ?? scenes[0];
  if (!scene) return write(`## ${unused("New scene")}\n\n${block}`, box.value.trimEnd().length, words);
  const here = endOfBlock();
  write(block, scene.start < here && here < scene.end ? here : scene.end, words);
}

function writeScene(block, words) {
  const [all, end] = [sections(), box.value.trimEnd().length];
  const here = atCursor(all);
  write(block, (here?.isScene ? here : all.findLast(({ isScene }) => isScene))?.end ?? end, words);
}

const writeLast = (block, words) => write(block, box.value.trimEnd().length, words);

/** Return a name, with a number if the text has it already. */
function unused(name) {
  let found = name;
  for (let number = 2; box.value.includes(found); number++) found = `${name} ${number}`;
  return found;
}

// Each is given the game’s own example, if its button has one, and may return more to say.
const writers = {
  scene(name = unused("New scene")) {
    writeScene(`## ${name}\n\nWhat happens here, for you alone.`, name);
  },
  aloud(words = "What the players see and hear.") {
    writeInScene(`> ${words}`, words);
  },
  cast() {
    const [name = "Name"] = report.cast;
    writeInScene(`- Cast: ${name}`, name);
    return report.cast.length ? `You can name ${new Intl.ListFormat("en", { type: "disjunction" }).format(report.cast)}.` : "Add a character to name.";
  },
  test(example) {
    writeInScene(`- Test: ${example} # What it is for`, example);
  },
  handout(name = unused("New handout")) {
    if (sections().some(({ isScene }) => isScene)) writeInScene(`- Handout: ${name}`);
    writeLast(`## Handout: ${name}\n\nWhat the players may keep.`, "What the players may keep.");
  },
  clock(name = unused("New clock")) {
    writeInScene(`- Clock: ${name} 6`, name);
  },
  character(sheet) {
    const name = unused("New character");
    writeLast(`## Character: ${name}\n\n${sheet ? `\`\`\`\n${sheet}\n\`\`\`` : "What you know of them."}`, name);
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-insert]");
  if (button) say([button.title, writers[button.dataset.insert](button.dataset.example)].join(" "));
});
