// The shared screen's page. It only listens.

import { tradeFragment } from "./requests.js";
import { listen } from "./table/live.js";
import { append } from "./table/log.js";
import { heldParts, onScreen, receiveParts } from "./table/parts.js";
import { showPoint } from "./table/plan-pointing.js";

// No one scrolls this story, and it may be open all evening.
const MOST_ENTRIES = 200;

const { dataset } = document.body;
const story = document.querySelector("#entries");

addEventListener("hashchange", tradeFragment);
tradeFragment();

listen({
  greeting: () => ({ ...onScreen(), held: heldParts() }),
  onNews({ parts, entries, cursor, point }) {
    if (parts) receiveParts(parts);
    if (entries) append(entries);
    while (story.childElementCount > MOST_ENTRIES) story.firstElementChild.remove();
    if (point) showPoint(point);
    dataset.cursor = cursor ?? dataset.cursor;
  },
  onConnection: (up) => (document.querySelector("#connection").textContent = up ? "" : "Offline"),
});

const enlarge = document.querySelector("#whole-screen");
const offerFullScreen = () => (enlarge.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement));
enlarge.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", offerFullScreen);
offerFullScreen();

// A browser allows this only over HTTPS or on the server's own machine, and ends it when the page is out of sight.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
