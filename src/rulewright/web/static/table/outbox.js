// Every command waits here until the server has taken or refused it: in order, one at a time, and through a reload.

import { Busy, Refusal, newId, post, tableUrl } from "../requests.js";
import { fitted } from "./fitting.js";

// A request into a dead network may never fail.
const PATIENCE = 20_000;

const { table, seat } = document.body.dataset;
const prefix = `outbox ${table} ${seat} `;
const queue = [];
let stalled = false;

function store(letter) {
  try {
    localStorage.setItem(prefix + letter.command.id, JSON.stringify(letter));
  } catch {
    // It is too long for the browser to keep, and is sent all the same.
  }
}

const forget = (letter) => localStorage.removeItem(prefix + letter.command.id);

/** The letters that an earlier visit left. Another tab may be sending them too, which their ids make harmless. */
export function leftOver() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.at - b.at);
}

/**
 * Promise that a command will be delivered, or its refusal thrown. `label` names it while it waits.
 * It takes the place of a waiting one with the same `topic`, as a later draft does of an earlier.
 */
export function deliver({ command, label, topic, at = performance.timeOrigin + performance.now() }) {
  const letter = { command: { id: newId(), ...command }, label, topic, at };
  const earlier = queue.slice(1).find((each) => topic && each.letter.topic === topic);
  if (earlier && "edited-from" in earlier.letter.command) letter.command["edited-from"] = earlier.letter.command["edited-from"];
  store(letter);
  if (earlier) remove(earlier).resolve();
  return new Promise((resolve, reject) => {
    if (queue.push({ letter, resolve, reject }) === 1) flush();
    showUnsent();
  });
}

function remove(item) {
  queue.splice(queue.indexOf(item), 1);
  forget(item.letter);
  return item;
}

function showUnsent() {
  const labels = stalled ? queue.map(({ letter }) => letter.label) : [];
  document.querySelector("#unsent").replaceChildren(...labels.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

async function flush() {
  for (let wait = 250; queue.length; showUnsent()) {
    const [item] = queue;
    try {
      await post(tableUrl("/api/tables/ID/commands"), fitted(item.letter.command), "", AbortSignal.timeout(PATIENCE));
      remove(item).resolve();
      [stalled, wait] = [false, 250];
    } catch (error) {
      stalled = error instanceof Busy || !(error instanceof Refusal);
      showUnsent();
      if (stalled) await new Promise((resolve) => setTimeout(resolve, (wait = Math.min(wait * 2, 3000))));
      else refuse(item, error);
    }
  }
}

/** A later draft was built on the refused one, so it goes back with it. */
function refuse(item, error) {
  const { topic } = item.letter;
  for (const each of queue.filter((it) => it === item || (topic && it.letter.topic === topic))) remove(each).reject(error);
}
