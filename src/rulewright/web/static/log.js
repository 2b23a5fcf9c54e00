// The log: new entries at the foot, earlier ones on request, and undone ones struck through.

const log = document.querySelector("#log");
const entries = document.querySelector("#entries");
const earlier = document.querySelector("#earlier");
let following = true;

function dress() {
  for (const time of entries.querySelectorAll("time:empty")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
  }
  for (const undo of entries.querySelectorAll("[data-undoes]")) {
    const undone = document.getElementById(`event-${undo.dataset.undoes}`);
    if (!undone || undone.classList.contains("undone")) continue;
    undone.classList.add("undone");
    undone.insertAdjacentHTML("afterbegin", '<span class="unseen">Undone:</span>');
  }
}

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

export function append(html) {
  entries.insertAdjacentHTML("beforeend", html);
  entries.lastElementChild.classList.add("fresh");
  dress();
  follow();
}

export function showLatest() {
  following = true;
  follow();
}

earlier.addEventListener("click", async () => {
  const first = entries.firstElementChild;
  earlier.disabled = true;
  const reply = await fetch(`${location.pathname}/earlier?before=${first.id.replace("event-", "")}`).finally(
    () => (earlier.disabled = false),
  );
  if (!reply.ok) return;
  entries.insertAdjacentHTML("afterbegin", await reply.text());
  earlier.hidden = first === entries.firstElementChild;
  dress();
  first.scrollIntoView({ block: "center" });
});

// Only scrolling up leaves the foot: a prompt that shrinks the log must not.
let lastTop = 0;
log.addEventListener("scroll", () => {
  const atFoot = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (atFoot || log.scrollTop < lastTop) following = atFoot;
  lastTop = log.scrollTop;
});
new ResizeObserver(follow).observe(log);
dress();
