/** Files in and out of the page. */

import * as api from "./api.js";
import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @typedef {(name: string, text: string) => unknown} FileHandler */

/**
 * Hands over each file in turn. One that is refused does not keep the others from being read.
 * @param {File[]} files
 * @param {FileHandler} handler
 */
async function read([file, ...others], handler) {
  if (!file) return;
  try {
    // JSON is UTF-8, and a library can be larger than a request to the server.
    const text = /\.json$/i.test(file.name) ? file.text() : api.text(await file.arrayBuffer());
    await handler(file.name, await text);
  } finally {
    await read(others, handler);
  }
}

/**
 * Lets the user pick a file.
 * @param {string} accept
 * @param {FileHandler} handler
 */
export function pickFile(accept, handler) {
  const input = h("input", { type: "file", accept });
  input.addEventListener("change", () => read([...(input.files ?? [])], handler));
  input.click();
}

/**
 * Takes files that are dropped anywhere on the page.
 * @param {FileHandler} handler
 */
export function acceptDrops(handler) {
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  window.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    return read(files, handler);
  });
}
