// The outline editor's dialog: its tools, and the panel for whatever is chosen.

import { Refusal, explain, post, tableUrl } from "../requests.js";
import { STEP } from "../table/gestures.js";
import { coverTap } from "../table/taps.js";
import { save, whyUnsaved } from "./draft.js";
import { checkSize } from "./files.js";
import { cursorLine } from "./lines.js";
import { canvas, draw, fit, hand, move } from "./plan-canvas.js";
import { areaCalled, catchUp, isWaiting, make, plan, redo, steps, turnTo, undo, wayBetween, waysFrom } from "./plan-changes.js";
import { choose, dropHalfDone, finishPolygon, join, takeBackCorner } from "./plan-tools.js";
import { refresh, report } from "./report.js";

export const outliner = document.querySelector("#outliner");
const part = (name) => outliner.querySelector(`#outliner-${name}`);
const nameField = part("name");

/** What the view was last fitted to, and whose name the field holds. */
let fitted;
let named;

const refuse = (words = "") => (part("refused").textContent = words);
const tell = (element, words) => element.textContent === words || (element.textContent = words);
const refusing = (work) => work.catch((error) => refuse(explain(error)));

/** Fill a menu. One that is unchanged is left alone, since it may be open. */
function offer(menu, prompt, names, chosen = "") {
  const key = JSON.stringify([prompt, names]);
  if (menu.dataset.key !== key) menu.replaceChildren(new Option(prompt, ""), ...names.map((it) => new Option(it, it)));
  [menu.dataset.key, menu.value] = [key, chosen];
}

function freeName() {
  let number = plan.areas.length + 1;
  while (areaCalled(`Area ${number}`)) number++;
  return `Area ${number}`;
}

function showArea(names) {
  const subject = hand.naming ? hand.drawn : hand.area;
  if (subject !== named) nameField.value = hand.naming ? freeName() : hand.area;
  // A tap that drew it is still to end, and would take the focus back.
  if (subject !== named && hand.naming) requestAnimationFrame(() => (nameField.focus(), nameField.select()));
  named = subject;
  const joined = waysFrom(hand.area).flatMap(({ areas }) => areas);
  part("unplaced").replaceChildren(...plan.areas.filter((it) => hand.naming && !it.outlined).map((it) => new Option(it.name)));
  part("join").hidden = hand.naming || names.length < 2;
  offer(part("join"), "Way to…", names.filter((it) => it !== hand.area));
  for (const option of part("join").options) if (option.value) option.text = option.value + (joined.includes(option.value) ? " (joined)" : "");
}

function showPlan() {
  if (hand.area && !areaCalled(hand.area)) hand.area = null;
  const way = hand.way && wayBetween(...hand.way);
  const names = plan.areas.map(({ name }) => name);
  const panel = hand.naming || hand.area ? "area" : way ? "way" : hand.tapped ? "polygon" : "plan";
  const hadFocus = part("panel").contains(document.activeElement);
  for (const each of part("panel").querySelectorAll("[data-panel]")) each.hidden = each.dataset.panel !== panel;
  if (hadFocus && !part("panel").querySelector(":not([hidden]) > :focus, :not([hidden]) > * > :focus")) canvas.focus();
  if (panel === "area") showArea(names);
  else named = null;
  if (way) tell(part("way"), `The way between ${way.areas.join(" and ")}`);
  for (const each of outliner.querySelectorAll("[data-passing]")) each.ariaPressed = each.dataset.passing === way?.passing;
  for (const each of outliner.querySelectorAll("[data-tool]")) each.ariaPressed = each.dataset.tool === hand.tool;
  tell(part("hint"), hand.naming ? "Give it a name." : outliner.querySelector(`[data-tool="${hand.tool}"]`).title);
  offer(part("picture"), "No picture", [...new Set([...report.pictures, plan.picture].filter(Boolean))], plan.picture);
  offer(part("areas"), "Choose an area…", names);
  part("finish").disabled = !(hand.tapped?.length > 2);
  part("undo").disabled = !steps.undo.length && !hand.tapped && !hand.naming;
  part("redo").disabled = !steps.redo.length;
  const subject = `${plan.name} ${plan.backdrop?.address}`;
  if (subject === fitted) draw();
  else fit();
  fitted = subject;
}

function show() {
  if (!outliner.open) return;
  outliner.dataset.state = plan ? "editing" : "new";
  offer(part("plans"), "A new plan…", [...new Set([...Object.keys(report.plans), plan?.name].filter(Boolean))], plan?.name);
  const offline = isWaiting() && document.querySelector("#unsent li");
  tell(part("standing"), offline ? "Offline. Your changes are kept on this device." : isWaiting() ? "Saving…" : (report.standing ?? ""));
  tell(part("trouble"), report.trouble.join("\n"));
  if (plan) showPlan();
}

/** Keep the name that has been typed, and with it any outline that was waiting for one. */
function keepName() {
  if (!plan || !named) return;
  const typed = nameField.value.trim().replace(/\s+/g, " ");
  const other = typed && areaCalled(typed);
  if (!hand.naming) {
    if (!typed || typed === hand.area) return;
    if (other && other.name !== hand.area) return refuse(`There is already an area called ${other.name}. Use another name.`);
    const area = hand.area;
    hand.area = typed;
    return make({ change: "rename", area, to: typed });
  }
  const outline = hand.drawn;
  // It is added under a name that cannot be refused, so that a bad one does not lose the outline.
  const area = other && !other.outlined ? other.name : freeName();
  // It is not left chosen, since the next outline often starts at one of its corners.
  choose();
  if (area === other?.name) return make({ change: "outline", area, outline });
  const renaming = typed && !other && typed !== area;
  if (other) refuse(`There is already an area called ${other.name}, so this is ${area}.`);
  make({ change: "add", area, outline }, ...(renaming ? [{ change: "rename", area, to: typed }] : []));
}

async function edit(name, isNew = false) {
  Object.assign(hand, { tool: "rectangle", cursor: null });
  [fitted, outliner.dataset.state] = [null, name ? "loading" : "new"];
  const turning = turnTo(name, isNew);
  history.replaceState(null, "", tableUrl("/tables/ID/adventure", { plan: name }));
  await turning;
  choose();
  if (!plan) part("title").focus();
}

/** Open the editor on a plan: the one named, or else the one that the cursor is in or after, or a new one. */
export async function openOutliner(name = "") {
  if (!(await save())) throw new Refusal(whyUnsaved());
  await refresh();
  const plans = Object.entries(report.plans);
  const [nearest = ""] = plans.findLast(([, line]) => line <= cursorLine()) ?? plans[0] ?? [];
  refuse();
  if (!outliner.open) outliner.showModal();
  await refusing(edit(name || nearest));
}

async function upload(file) {
  checkSize(file, "picture");
  const wanted = !plan.backdrop && plan.picture;
  tell(part("standing"), `Sending ${file.name}…`);
  const reply = await post(tableUrl("/api/tables/ID/pictures", { name: wanted || file.name, replace: false }), file);
  make({ change: "picture", to: (await reply.json()).name });
}

function removeChosen() {
  const { area, way } = hand;
  choose();
  if (area) make({ change: "remove", area });
  else if (way) make({ change: "part", area: way[0], to: way[1] });
}

const takeBack = () => takeBackCorner() || dropHalfDone() || undo();
const buttons = { undo: takeBack, redo, remove: removeChosen, finish: finishPolygon, fit, in: () => move(STEP), out: () => move(1 / STEP) };

outliner.addEventListener("click", ({ target }) => {
  const { tool, passing, does } = target.closest("button")?.dataset ?? {};
  if (!(tool ?? passing ?? does)) return;
  refuse();
  if (does !== "remove") keepName();
  if (does === "remove" || does === "finish") coverTap();
  if (tool) {
    finishPolygon();
    keepName();
    hand.tool = tool;
    choose(tool === "move" ? { area: hand.area } : {});
  }
  if (passing && wayBetween(...hand.way).passing !== passing) make({ change: "join", area: hand.way[0], to: hand.way[1], passing });
  buttons[does]?.();
});

outliner.addEventListener("change", (event) => {
  const { target } = event;
  // The page would take a file as a picture for the text.
  event.stopPropagation();
  if (target.tagName === "INPUT" && target.type !== "file") return;
  refuse();
  keepName();
  if (target === part("plans")) refusing(edit(target.value));
  if (target === part("picture")) make({ change: "picture", to: target.value });
  if (target === part("areas")) choose({ area: target.value });
  if (target === part("join") && target.value) join(hand.area, target.value);
  if (target.files?.length) refusing(upload(target.files[0])).then(() => (target.value = ""));
});

outliner.addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopPropagation();
  if (plan && event.dataTransfer.files.length) refusing(upload(event.dataTransfer.files[0]));
});

outliner.addEventListener("submit", (event) => {
  event.preventDefault();
  refuse();
  if (event.target === part("new")) return refusing(edit(part("title").value.trim(), true));
  keepName();
  canvas.focus();
});

outliner.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (key === "Escape" && dropHalfDone()) event.preventDefault();
  if (!plan || target.matches("input, select")) return;
  if (key === "Delete" || key === "Backspace") takeBackCorner() || removeChosen();
  if (!(ctrlKey || metaKey) || !"zy".includes(key.toLowerCase())) return;
  event.preventDefault();
  (shiftKey || key === "y" ? redo : takeBack)();
});

/** Keep whatever is half done, as on leaving. */
export function settle() {
  if (!outliner.open) return;
  finishPolygon();
  keepName();
}

part("close").addEventListener("click", () => (settle(), coverTap(), outliner.close()));
outliner.addEventListener("cancel", settle);
outliner.addEventListener("close", () => {
  const address = new URL(location);
  address.searchParams.delete("plan");
  history.replaceState(null, "", address);
});
addEventListener("pagehide", settle);
document.addEventListener("visibilitychange", () => document.hidden && outliner.open && keepName());
document.addEventListener("plan", show);
document.addEventListener("plan-pressed", () => (refuse(), keepName()));
document.addEventListener("plan-refused", ({ detail }) => refuse(detail));
// A failure to catch up is made good by the next report.
document.addEventListener("plan-saved", () => (refresh(), outliner.open && catchUp().catch(() => {})));
document.addEventListener("reported", () => outliner.open && catchUp().catch(() => {}));
new MutationObserver(show).observe(document.querySelector("#unsent"), { childList: true });
