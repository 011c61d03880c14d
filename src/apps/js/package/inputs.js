// This file checks the shapes and types of users' values. The core checks what they mean.

import {GridpathError} from "./error.js";

/** @typedef {[number, number]} Cell A cell is its column x and its row y. */
/** @typedef {ArrayLike<number> | {x: number, y: number}} PointLike */
/** @typedef {{width: number, height: number}} Size */

/** @typedef {ReturnType<Uint8Array["slice"]>} Bytes This is a Uint8Array with its own buffer. */

/**
 * A link is x1, y1, x2, y2 and its cost, and then `true` if it sets the step back too.
 * @typedef {readonly (number | "wall" | boolean)[]} Link
 */

export const LARGEST_INT = 2 ** 31 - 1;

/**
 * @param {unknown} value
 * @returns {string} The result is short, and names the value in a message.
 */
export function shown(value) {
  if (Array.isArray(value)) {
    const parts = value.slice(0, 4).map((part) => Array.isArray(part) ? "[...]" : shown(part));
    return `[${parts.join(", ")}${value.length > 4 ? ", ..." : ""}]`;
  }
  if (typeof value === "string") {
    return JSON.stringify(value.slice(0, 40));
  }
  if (Object(value) !== value) {
    return String(value);
  }
  const tag = Object.prototype.toString.call(value);
  return tag === "[object Object]" ? `{${Object.keys(Object(value)).slice(0, 6).join(", ")}}` : tag;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>} The result is true for an array or a typed array.
 */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

/**
 * @param {unknown} value
 * @param {string} what
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export function wholeOf(value, what, least = 0, most = LARGEST_INT) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw new GridpathError(
      `${what} must be a whole number from ${least} to ${most}, not ${shown(value)}`);
  }
  return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @param {number} least
 * @returns {number}
 */
export function realOf(value, what, least = -Infinity) {
  if (typeof value !== "number" || !(value >= least)) {
    throw new GridpathError(
      `${what} must be a number${least > -Infinity ? ` from ${least} up` : ""}, ` +
      `not ${shown(value)}`);
  }
  return value;
}

/**
 * @param {unknown} value A limit that is left out is infinite.
 * @param {string} what
 * @returns {number}
 */
export function limitOf(value, what) {
  return realOf(value ?? Infinity, what, 0);
}

/**
 * @param {unknown} value A flag that is left out is false.
 * @param {string} what
 * @returns {boolean}
 */
export function flagOf(value, what) {
  if (typeof (value ?? false) !== "boolean") {
    throw new GridpathError(`${what} must be true or false, not ${shown(value)}`);
  }
  return Boolean(value);
}

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {string}
 */
export function textOf(value, what) {
  if (typeof value !== "string") {
    throw new GridpathError(`${what} must be a string, not ${shown(value)}`);
  }
  return value;
}

/**
 * @param {unknown} value
 * @returns {number} The result is a cell's cost, which is infinite for "wall".
 */
export function costOf(value) {
  return value === "wall" ? Infinity : realOf(value, "the cost");
}

/**
 * @param {unknown} value
 * @param {string} what
 * @param {string[]} choices
 * @returns {number} The result is the value's position among the choices.
 */
export function choiceOf(value, what, choices) {
  const place = choices.indexOf(typeof value === "number" ? String(value) : textOf(value, what));
  if (place < 0) {
    throw new GridpathError(`${what} must be one of ${choices.join(", ")}, not ${shown(value)}`);
  }
  return place;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {Uint8Array}
 */
export function bytesOf(value, what) {
  const bytes = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  if (!(bytes instanceof Uint8Array) || bytes.length === 0) {
    throw new GridpathError(`${what} must be the bytes that were saved, not ${shown(value)}`);
  }
  return bytes;
}

/**
 * Throws if the options are no object, or have a name that is not known.
 * @param {unknown} options
 * @param {string[]} names
 */
export function requireKnown(options, names) {
  if (typeof options !== "object" || options === null || isList(options)) {
    throw new GridpathError(
      `the options must be an object with any of ${names.join(", ")}, not ${shown(options)}`);
  }
  for (const name in options) {
    if (!names.includes(name)) {
      throw new GridpathError(`unknown option ${shown(name)}; there are ${names.join(", ")}`);
    }
  }
}

/**
 * @param {any} point
 * @param {string} what
 * @returns {Cell}
 */
export function pairOf(point, what) {
  const isPair = isList(point) && point.length === 2;
  const x = isPair ? point[0] : point?.x;
  const y = isPair ? point[1] : point?.y;
  if (!Number.isInteger(x) || !Number.isInteger(y)) {
    throw new GridpathError(`${what} must be [x, y] or {x, y} with whole numbers, not ` +
      shown(x === undefined ? point : [x, y]));
  }
  return [x, y];
}

/**
 * @param {unknown} point
 * @param {string} what
 * @param {Size} size
 * @returns {Cell}
 */
export function cellOf(point, what, {width, height}) {
  const cell = pairOf(point, what);
  const [x, y] = cell;
  if (x < 0 || y < 0 || x >= width || y >= height) {
    const hint = x >= 0 && y >= 0 && y < width && x < height ? "; a point is [x, y]" : "";
    throw new GridpathError(`${what} ${x},${y} is outside the map, which is ${width} wide and ` +
      `${height} high${hint}`, "outside_map");
  }
  return cell;
}

/**
 * @param {unknown} points
 * @param {string} what
 * @param {Size} size
 * @returns {Int32Array} The result holds x and y by turns.
 */
export function cellsOf(points, what, size) {
  if (!Array.isArray(points) || typeof points[0] === "number") {
    throw new GridpathError(
      `${what} must be a list of points, such as [[3, 4]], not ${shown(points)}`);
  }
  const numbers = new Int32Array(2 * points.length);
  for (let place = 0; place < points.length; ++place) {
    numbers.set(cellOf(points[place], `in ${what}, the point`, size), 2 * place);
  }
  return numbers;
}

/**
 * @param {unknown} links
 * @param {Size} size
 * @returns {Float64Array} The result has six numbers for each link.
 */
export function linksOf(links, size) {
  if (!Array.isArray(links)) {
    throw new GridpathError(`links must be a list, not ${shown(links)}`);
  }
  const numbers = new Float64Array(6 * links.length);
  for (const [place, link] of links.entries()) {
    if (!Array.isArray(link) || link.length < 5 || link.length > 6) {
      throw new GridpathError(
        `a link is [x1, y1, x2, y2, cost], or that and both, not ${shown(link)}`);
    }
    numbers.set([...cellOf(link.slice(0, 2), "the link's start", size),
      ...cellOf(link.slice(2, 4), "the link's end", size),
      link[4] === "wall" ? Infinity : realOf(link[4], "a link's cost"),
      Number(flagOf(link[5], "a link's both"))], 6 * place);
  }
  return numbers;
}

/**
 * Returns the link of a call of `setLink`, as `linksOf` does.
 * @param {[PointLike, PointLike]} ends
 * @param {number | "wall"} cost
 * @param {{both?: boolean}} options
 * @param {Size} size
 * @returns {Float64Array}
 */
export function linkOf([start, end], cost, options, size) {
  requireKnown(options, ["both"]);
  return linksOf([[...pairOf(start, "the link's start"), ...pairOf(end, "the link's end"), cost,
    options.both]], size);
}
