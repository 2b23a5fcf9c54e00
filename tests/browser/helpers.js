// Runs first in every page of a test, so that no test depends on how busy the machine is.

(() => {
  if (location.protocol === "about:") return;

  // A page keeps only one tap until its script has run. Playwright waits for what is hidden, so hide it until then.
  const veil = new CSSStyleSheet();
  veil.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [veil];
  const ready = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  ready.then(() => {
    document.adoptedStyleSheets = [];
    // The browser passed over it while it was hidden.
    if (document.activeElement === document.body) document.querySelector("[autofocus]")?.focus();
  });

  const setTimer = setTimeout.bind(window);

  async function until(condition, seconds) {
    await ready;
    const deadline = performance.now() + seconds * 1000;
    while (!(await condition())) {
      if (performance.now() > deadline) throw new Error(`Waited ${seconds} seconds for ${condition.name}.`);
      await new Promise((resolve) => setTimer(resolve, 20));
    }
  }

  const atTable = () => document.body.dataset.table && document.querySelector("#entries");
  const isOffline = () => document.querySelector("#unsent li, #connection:not(:empty)");

  function anEmptyOutbox() {
    const { table, seat } = document.body.dataset;
    return !atTable() || isOffline() || !Object.keys(localStorage).some((key) => key.startsWith(`outbox ${table} ${seat} `));
  }

  async function theLatestEvent() {
    if (!atTable() || isOffline()) return true;
    const { table, seat, cursor } = document.body.dataset;
    const query = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(location.search)), seat, after: cursor });
    const reply = await fetch(`/api/tables/${table}/events?${query}`).catch(() => null);
    return !reply?.ok || !(await reply.json()).events.length;
  }

  /** Note where the next tap lands. No timer longer than `gap` goes off before the tap after that. */
  function expectTwoTaps(gap) {
    const { promise: tapped, resolve } = Promise.withResolvers();
    window.setTimeout = (run, delay, ...more) => setTimer(delay > gap ? () => tapped.then(() => run(...more)) : run, delay, ...more);
    const onTap = (listener) => addEventListener("pointerup", listener, { capture: true, once: true });
    onTap(({ clientX, clientY }) => {
      sessionStorage["first tap"] = JSON.stringify([clientX, clientY]);
      onTap(() => {
        window.setTimeout = setTimer;
        setTimer(resolve);
      });
    });
  }

  /** Have the next repeating timer go off only once, so that there is time to look at what it did. */
  function beatOnce() {
    const usual = setInterval;
    window.setInterval = (...given) => {
      window.setInterval = usual;
      return setTimer(...given);
    };
  }

  window.testing = {
    delivered: (seconds) => until(anEmptyOutbox, seconds),
    caughtUp: (seconds) => until(anEmptyOutbox, seconds).then(() => until(theLatestEvent, seconds)),
    expectTwoTaps,
    beatOnce,
  };
})();
