/** Tells the user what happened, and keeps late answers from overwriting newer ones. */

import { Problem } from "./api.js";
import { button, dialog, fill, h, part } from "./dom.js";
import { explain } from "./words.js";

const TOAST_MILLISECONDS = 6000;

/** @typedef {{ label: string, action: () => unknown }} Offer */

/**
 * A paragraph of `text`, with a button if there is something to do about it.
 * @param {string} text
 * @param {Offer} [offer]
 */
export function notice(text, offer) {
  return h(
    "p",
    { class: "notice" },
    h("span", {}, text),
    offer && button(offer.label, offer.action),
  );
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function toast(text, offer) {
  const note = notice(text, offer);
  note.addEventListener("click", () => note.remove());
  fill(part("toast"), note);
  setTimeout(() => note.remove(), TOAST_MILLISECONDS);
}

/** @type {Map<string, HTMLElement>} */
const banners = new Map();

/**
 * Shows `text` above the page until it is replaced or withdrawn.
 * @param {string} subject
 * @param {string | null} text
 * @param {Offer} [offer]
 */
export function banner(subject, text, offer) {
  if ((banners.get(subject)?.firstChild?.textContent ?? null) === text) return;
  if (text) banners.set(subject, notice(text, offer));
  else banners.delete(subject);
  fill(part("banner"), ...banners.values());
}

/**
 * Asks a question, and returns the answer that is chosen, or nothing if none is.
 * @template T
 * @param {string} title
 * @param {string} question
 * @param {[value: T, label: string][]} answers
 * @returns {Promise<T | undefined>}
 */
export function askWhich(title, question, answers, refusal = "Cancel") {
  return new Promise((resolve) => {
    /** @param {T} [value] */
    const answer = (value) => {
      box.close();
      resolve(value);
    };
    const buttons = answers.map(([value, label]) => {
      const control = button(label, () => {}, { class: "primary" });
      // The second half of the double click that opened the question is no answer to it.
      control.addEventListener("click", ({ detail }) => detail < 2 && answer(value));
      return control;
    });
    const refuse = button(refusal, () => answer());
    const box = dialog(title, h("p", {}, question), h("footer", {}, ...buttons, refuse));
    box.addEventListener("close", () => resolve(undefined));
  });
}

/** @type {(title: string, question: string, yes: string, no?: string) => Promise<boolean>} */
export const ask = async (title, question, yes, no) =>
  (await askWhich(title, question, [[true, yes]], no)) ?? false;

/** @param {string} text For screen readers. */
export function speak(text) {
  part("spoken").textContent = text;
}

/**
 * Runs `task`, and shows in `place` what the server finds wrong with its input.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} task
 */
export async function complainingIn(place, task) {
  place.textContent = "";
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    place.textContent = explain(error);
  }
}

export const complaintLine = () => h("p", { class: "complaint", role: "alert" });

/** Work of which only the latest counts. */
export class Latest {
  #current = new AbortController();
  #lifetime;

  /** @param {AbortSignal} [lifetime] Ends all of it. */
  constructor(lifetime = new AbortController().signal) {
    this.#lifetime = lifetime;
  }

  /** Cancels the work under way, and returns the signal for the next. */
  next() {
    this.#current.abort();
    this.#current = new AbortController();
    return AbortSignal.any([this.#lifetime, this.#current.signal]);
  }
}
