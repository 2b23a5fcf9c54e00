// The browser's Back closes the topmost dialog, and leaves the table only when none is open.

const topmost = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** Give Back a step to take. It is never taken away again, since that could cancel a link that is being followed. */
export function closeOnBack() {
  if (history.state === "dialog") return;
  history.replaceState("page", "");
  history.pushState("dialog", "");
}

addEventListener("popstate", ({ state }) => {
  if (state !== "page") return;
  if (!topmost()) return history.back();
  topmost().close();
  if (topmost()) closeOnBack();
});
