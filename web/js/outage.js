/** Whether the server is away. */

import * as api from "./api.js";
import { banner } from "./notices.js";
import { capitalised } from "./words.js";

/** Longer than a request waits before it tries again. */
const SILENCE_MILLISECONDS = 1500;

const changes = new EventTarget();
let isAway = false;
let timer = 0;

export const isServerAway = () => isAway;

/** @type {(signal: AbortSignal, listener: () => unknown) => void} */
export function watchServer(signal, listener) {
  changes.addEventListener("change", listener, { signal });
}

/** Asks the server something small, and so finds out whether it is there. */
export async function probe() {
  clearTimeout(timer);
  await api.launch();
}

/** @param {string | null} reason */
function report(reason) {
  clearTimeout(timer);
  // If the request that was waiting is cancelled, something else has to notice the return.
  if (reason) timer = setTimeout(probe, SILENCE_MILLISECONDS);
  banner("server", reason && capitalised(reason));
  if (isAway === Boolean(reason)) return;
  isAway = !isAway;
  changes.dispatchEvent(new Event("change"));
}

api.connection.addEventListener("ready", () => report(null));
api.connection.addEventListener("waiting", (event) => {
  report(/** @type {CustomEvent<string>} */ (event).detail);
});
