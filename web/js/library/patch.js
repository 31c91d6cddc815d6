/** The difference between two JSON values, which can be taken back while other parts change. */

/** @typedef {{ path: string[], before: unknown, after: unknown }[]} Patch */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * An object differs key by key, and anything else as a whole.
 * @param {unknown} before
 * @param {unknown} after
 * @param {string[]} [path]
 * @returns {Patch}
 */
export function difference(before, after, path = []) {
  if (!isObject(before) || !isObject(after)) {
    const isSame = before === after || JSON.stringify(before) === JSON.stringify(after);
    return isSame ? [] : [{ path, before, after }];
  }
  const keys = Object.keys({ ...before, ...after });
  return keys.flatMap((key) => difference(before[key], after[key], [...path, key]));
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const isEqual = (a, b) => difference(a, b).length === 0;

/** @type {(patch: Patch) => Patch} */
export const inverse = (patch) =>
  patch.map(({ path, before, after }) => ({ path, before: after, after: before }));

/**
 * A patched copy of `value`, or nothing if a part that the patch replaces is not as it expects.
 * @template T
 * @param {T} value
 * @param {Patch} patch
 * @returns {T | undefined}
 */
export function patched(value, patch) {
  const copy = structuredClone(value);
  for (const { path, before, after } of patch) {
    const key = path[path.length - 1];
    /** @type {unknown} */
    let holder = copy;
    for (const step of path.slice(0, -1)) holder = isObject(holder) ? holder[step] : undefined;
    if (!isObject(holder) || !isEqual(holder[key], before)) return undefined;
    if (after === undefined) delete holder[key];
    else holder[key] = after;
  }
  return copy;
}
