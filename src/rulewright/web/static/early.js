// On a slow phone a page shows before its modules have run. This runs first, and keeps the latest tap for them.

(() => {
  const waiting = new AbortController();
  let kept = null;

  function keep(event, control, repeat) {
    event.preventDefault();
    event.stopImmediatePropagation();
    kept?.control.removeAttribute("data-taken");
    control.setAttribute("data-taken", "");
    kept = { control, repeat };
  }

  function onClick(event) {
    const button = event.target.closest("button");
    if (button) keep(event, button, () => button.click());
  }

  const options = { capture: true, signal: waiting.signal };
  addEventListener("click", onClick, options);
  addEventListener("submit", (event) => keep(event, event.target, () => event.target.requestSubmit()), options);

  addEventListener("DOMContentLoaded", () => {
    waiting.abort();
    kept?.control.removeAttribute("data-taken");
    kept?.repeat();
  });
})();
