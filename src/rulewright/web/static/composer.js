// The line that people talk and roll from. What is typed or unsent is kept on the device, through a reload.

import { showLatest } from "./log.js";
import { deliver, explain, newId } from "./requests.js";

const form = document.querySelector("#composer");
const { text: line, dice } = form.elements;
const refusal = form.querySelector(".refusal");
const tray = document.querySelector("#tray");
const toggle = document.querySelector("#tray-toggle");

const { table, seat } = document.body.dataset;
const key = (name) => `${name} ${table} ${seat}${location.search}`;
const recall = (name, otherwise) => JSON.parse(localStorage.getItem(key(name))) ?? otherwise;
const keep = (name, value) => localStorage.setItem(key(name), JSON.stringify(value));

function setLine(text) {
  line.value = text;
  keep("typed", text);
}

// Sending

let flushing = false;

function showUnsent() {
  const items = recall("unsent", []).map(({ text }) => Object.assign(document.createElement("li"), { textContent: text }));
  document.querySelector("#unsent").replaceChildren(...items);
}

/** In order, and one at a time. Another tab may send the same ones, which their ids make harmless. */
async function flush() {
  if (flushing) return;
  flushing = true;
  for (let command; ([command] = recall("unsent", [])), command; ) {
    try {
      await deliver(command, showUnsent);
    } catch (error) {
      refusal.textContent = explain(error);
      if (line.value) refusal.textContent += `\nNot sent: ${command.text}`;
      else [line.value, dice.value] = [command.text, command.dice];
    }
    keep("unsent", recall("unsent", []).filter(({ id }) => id !== command.id));
    if (document.querySelector("#unsent li")) showUnsent();
  }
  flushing = false;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = line.value.trim();
  if (!text) return;
  keep("unsent", [...recall("unsent", []), { id: newId(), do: "say", text, dice: dice.value }]);
  keep("said", [text, ...recall("said", []).filter((each) => each !== text)].slice(0, 50));
  setLine("");
  [dice.value, refusal.textContent, stepsBack] = ["", "", 0];
  if (document.querySelector("#unsent li")) showUnsent();
  showTray(false);
  showLatest();
  flush();
});

// Recalling

let stepsBack = 0;

line.addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const lines = [recall("typed", ""), ...recall("said", [])];
  if (!step || lines[stepsBack + step] === undefined) return;
  event.preventDefault();
  line.value = lines[(stepsBack += step)];
});

line.addEventListener("input", () => {
  keep("typed", line.value);
  [refusal.textContent, stepsBack] = ["", 0];
});

// Buttons for every command

function showTray(open) {
  tray.hidden = !open;
  toggle.ariaExpanded = open;
}

function withDie(text, sides) {
  const [, command = "/r", sum] = text.match(/^(\/\w+)?\s*(.*?)\s*$/);
  const last = new RegExp(`\\b(\\d*)d${sides}$`);
  if (sum && !text.startsWith("/")) return `${sum} [[d${sides}]]`;
  if (last.test(sum)) return `${command} ${sum.replace(last, (_, count) => `${(+count || 1) + 1}d${sides}`)}`;
  return `${command} ${sum && `${sum} + `}d${sides}`;
}

toggle.addEventListener("click", () => showTray(tray.hidden));

tray.addEventListener("click", ({ target }) => {
  const { sides, slash } = target.closest("button")?.dataset ?? {};
  if (sides) setLine(withDie(line.value, sides));
  if (!slash) return;
  setLine(`${slash} ${line.value.replace(/^\/\w*\s*/, "")}`);
  line.focus();
});

line.value ||= recall("typed", "");
flush();
