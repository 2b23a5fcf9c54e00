// The plan that is being outlined. Each change shows at once, and waits in the outbox until the server has made it.

import { explain, post, tableUrl } from "../requests.js";
import { deliver, leftOver } from "../table/outbox.js";

const EDIT = "edit-plan";
const PATIENCE = 20_000;

/** As the server last gave it, with the changes since. It is null while there is none. */
export let plan = null;
let name = "";
let sent = 0;
let onTheirWay = 0;
let latest = Promise.resolve();
/** Steps to take back and to make again. Each is a list of changes. */
export const steps = { undo: [], redo: [] };

const announce = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
const folded = (words) => words.toLowerCase().replace(/[\s_-]/g, "");
const written = (outline) => outline.join(" ");

export const areaCalled = (words) => plan.areas.find((it) => folded(it.name) === folded(words));
export const wayBetween = (one, other) => plan.ways.find(({ areas }) => areas.includes(one) && areas.includes(other));
export const waysFrom = (area) => plan.ways.filter(({ areas }) => areas.includes(area));
export const isWaiting = () => onTheirWay > 0;
/** Promise that every change so far has been taken or refused. */
export const delivered = () => latest;

const joining = ({ areas: [area, to], passing }) => ({ change: "join", area, to, passing });

// Each makes a change to `plan`, and returns the changes that would take it back.
const makers = {
  picture({ to }) {
    const before = plan.picture;
    plan.picture = to;
    return [{ change: "picture", to: before }];
  },
  add({ area, outline, place = outline }) {
    plan.areas.push({ name: area, outline: place, outlined: outline.length > 0 });
    return [{ change: "remove", area }];
  },
  outline({ area, outline, place = outline }) {
    const found = areaCalled(area);
    const back = { change: "outline", area, outline: found.outlined || !plan.picture ? found.outline : [], place: found.outline };
    Object.assign(found, { outline: place, outlined: outline.length > 0 });
    return [back];
  },
  rename({ area, to }) {
    areaCalled(area).name = to;
    for (const way of plan.ways) way.areas = way.areas.map((it) => (it === area ? to : it));
    return [{ change: "rename", area: to, to: area }];
  },
  remove({ area }) {
    const [found, ways] = [areaCalled(area), waysFrom(area)];
    plan.areas = plan.areas.filter((it) => it !== found);
    plan.ways = plan.ways.filter((it) => !ways.includes(it));
    return [{ change: "add", area, outline: found.outlined ? found.outline : [], place: found.outline }, ...ways.map(joining)];
  },
  join({ area, to, passing }) {
    const found = wayBetween(area, to);
    const back = found ? joining(found) : { change: "part", area, to };
    if (found) found.passing = passing;
    else plan.ways.push({ areas: [area, to], passing });
    return [back];
  },
  part({ area, to }) {
    const found = wayBetween(area, to);
    plan.ways = plan.ways.filter((it) => it !== found);
    return found ? [joining(found)] : [];
  },
};

async function send(letter, refused) {
  sent += 1;
  onTheirWay += 1;
  try {
    await deliver(letter);
  } catch (error) {
    refused?.();
    announce("plan-refused", explain(error));
  }
  onTheirWay -= 1;
  if (!onTheirWay) announce("plan-saved");
}

function submit({ change, area, to, passing, outline = [] }, refused) {
  const command = { do: EDIT, plan: name, change, area, to, passing, outline: written(outline) };
  latest = send({ command, label: "A change to the plan" }, refused);
}

/** Make some changes as one step, and keep the way back in a list. */
function take(changes, list) {
  const back = [];
  for (const each of changes.filter((it) => !it.needless)) {
    // Another device may have taken away what an undo would change.
    if (each.area && each.change !== "add" && !areaCalled(each.area)) continue;
    const undoing = makers[each.change](each);
    back.unshift(...undoing);
    // What is refused needs no taking back.
    submit(each, () => undoing.forEach((it) => (it.needless = true)));
  }
  if (back.length) list.push(back);
  announce("plan");
}

export function make(...changes) {
  steps.redo.length = 0;
  take(changes, steps.undo);
}

export const undo = () => take(steps.undo.pop() ?? [], steps.redo);
export const redo = () => take(steps.redo.pop() ?? [], steps.undo);

/** Catch up with the server, unless changes are on their way: its answer would lack them. */
export async function catchUp() {
  const [asked, at] = [name, sent];
  if (!asked || onTheirWay) return;
  const reply = await post(tableUrl("/tables/ID/adventure/plan"), { plan: asked }, "", AbortSignal.timeout(PATIENCE));
  const fresh = await reply.json();
  if (asked !== name || at !== sent) return;
  plan = fresh;
  announce("plan");
}

/** Turn to a plan, or to none. With `isNew` it is added to the draft. */
export async function turnTo(chosen, isNew = false) {
  [name, plan, steps.undo, steps.redo] = [chosen, null, [], []];
  if (isNew) submit({ change: "begin" });
  await latest;
  await catchUp();
}

/** Send what an earlier visit could not. */
export function recoverChanges() {
  for (const letter of leftOver().filter(({ command }) => command.do === EDIT)) latest = send(letter);
}
