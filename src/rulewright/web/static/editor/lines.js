// The text box. A copy of its lines lies behind it and wraps as they do, to carry their numbers and marks.

// A copy of more would make typing slow.
const MOST_LINES = 20_000;

export const box = document.querySelector("#text");
const copy = document.querySelector("#lines");
let drawn = [];

/** Return how many items two sequences share at their start, and how many more at their end. */
function shared(old, fresh) {
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return [head, tail];
}

function row(textContent) {
  const className = /^#{1,2} /.test(textContent) ? "heading" : /^ {0,3}>/.test(textContent) ? "quote" : "";
  return Object.assign(document.createElement("div"), { textContent, className });
}

function draw() {
  let lines = box.value.split("\n");
  if (box.parentElement.classList.toggle("unnumbered", lines.length > MOST_LINES)) lines = [];
  const [head, tail] = shared(drawn, lines);
  if (drawn.length === lines.length && head + tail === lines.length - 1) {
    // Typing within a line keeps its row, so that the rest need not be numbered again.
    const { textContent, className } = row(lines[head]);
    Object.assign(copy.children[head], { textContent, className });
  } else {
    const range = new Range();
    range.setStart(copy, head);
    range.setEnd(copy, drawn.length - tail);
    range.deleteContents();
    const rows = new DocumentFragment();
    for (const line of lines.slice(head, lines.length - tail)) rows.append(row(line));
    range.insertNode(rows);
  }
  drawn = lines;
  // The box may have scrolled before the copy grew to fit.
  if (lines.length) box.scrollTop = 0;
}

/** Return the number of the line that the cursor is in. */
export const cursorLine = () => box.value.slice(0, box.selectionStart).split("\n").length;

/** Mark lines, given as numbers under each kind of mark. */
export function mark(kinds) {
  for (const marked of copy.querySelectorAll("[data-mark]")) delete marked.dataset.mark;
  for (const [kind, lines] of Object.entries(kinds)) {
    for (const line of lines) copy.children[line - 1]?.setAttribute("data-mark", kind);
  }
}

/** Select a stretch of the text, and bring it on screen. */
export function select(start, end = start) {
  box.dispatchEvent(new Event("wanted"));
  box.setSelectionRange(start, end);
  box.focus({ preventScroll: true });
  copy.children[cursorLine() - 1]?.scrollIntoView({ block: "center" });
}

/** Put the cursor at the end of a line. */
export const goTo = (line) => select(box.value.split("\n", line).join("\n").length);

/** Put in text as if it were typed, so that the browser's own undo takes it back. */
export function type(text, start, end = start) {
  select(start, end);
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Show a text that came from elsewhere. Only what differs is replaced, so the cursor keeps its place. */
export function show(text) {
  const old = box.value;
  const [head, tail] = shared(old, text);
  box.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "preserve");
  draw();
}

box.addEventListener("input", draw);
draw();
