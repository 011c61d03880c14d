// This file runs the WebAssembly module of ../engine, and passes numbers and arrays to and from it.

import {GridpathError} from "./error.js";
import packedEngine from "./wasm.js";

/** @typedef {Uint8Array | Int32Array | Float32Array | Float64Array} EngineArray */
/** @typedef {number | boolean | string | EngineArray} Argument */

/**
 * The engine calls these functions of the user's while it works.
 * @typedef {object} Listener
 * @property {(fraction: number) => unknown} [onProgress]
 * @property {(x: number, y: number, parentX: number, parentY: number, g: number, h: number) =>
 *     void} [onReach]
 * @property {(x: number, y: number) => void} [onExpand]
 */

/** @type {import("./error.js").ErrorKind[]} These are the kinds of gridpath.h's codes, from 1. */
const ERROR_KINDS = ["bad_input", "outside_map", "unsupported", "too_large", "bad_index",
  "cancelled", "system"];
const MOST_BYTES = 2 ** 31;
const WASI_NOT_SUPPORTED = 52;

/** @type {Record<string, (...parameters: (number | boolean)[]) => number>} */
let functions;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {DataView} This is made again whenever the memory grows. */
let view;
let replyAddress = 0;
/** @type {Listener} */
let listener = {};
let isInListener = false;
/** @type {unknown[]} This holds what the listener has thrown, until the engine has returned. */
const thrown = [];

function renewView() {
  view = new DataView(memory.buffer);
}

/**
 * An exception must not pass through the engine, which could not clean up after it.
 * @param {keyof Listener} name
 * @returns {(...numbers: number[]) => boolean} The function returns false to cancel the work.
 */
function callbackFor(name) {
  return (...numbers) => {
    isInListener = true;
    try {
      const callback = /** @type {((...all: number[]) => unknown) | undefined} */ (listener[name]);
      return thrown.length === 0 && callback?.(...numbers) !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    } finally {
      isInListener = false;
    }
  };
}

/** Of the WebAssembly System Interface, the engine needs a clock and an empty environment. */
const systemInterface = {
  /** @type {(clock: number, precision: bigint, address: number) => void} */
  clock_time_get: (_clock, _precision, address) =>
    view.setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true),
  /** @type {(...addresses: number[]) => void} */
  environ_sizes_get: (...addresses) => addresses.forEach((address) => view.setUint32(address, 0)),
  environ_get: () => 0,
  fd_close: () => WASI_NOT_SUPPORTED,
};

/** Unpacks, compiles and starts the engine. */
export async function startEngine() {
  const packed = Uint8Array.from(atob(packedEngine), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const {instance} = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), {
    env: {
      emscripten_notify_memory_growth: renewView,
      on_progress: callbackFor("onProgress"),
      on_reach: callbackFor("onReach"),
      on_expand: callbackFor("onExpand"),
    },
    wasi_snapshot_preview1: systemInterface,
  });
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  functions = /** @type {typeof functions} */ (instance.exports);
  renewView();
  functions._initialize();
  replyAddress = functions.reply_address();
}

/** @returns {number} The result is how many bytes the engine has taken, used or free. */
export function memoryBytes() {
  return memory.buffer.byteLength;
}

/** Throws if the engine is in the middle of a call. */
export function requireIdle() {
  if (isInListener) {
    throw new GridpathError("a callback must not call gridpath");
  }
}

/** @returns {GridpathError} */
export function outOfMemory() {
  return new GridpathError(
    "out of memory; the engine has at most 2 GB, so dispose of what is no longer needed",
    "out_of_memory");
}

/**
 * @param {EngineArray} array
 * @returns {number} The result is the address of a copy, which the caller must release.
 */
function copyIn(array) {
  const address = array.byteLength < MOST_BYTES ? functions.allocate(array.byteLength) : 0;
  if (address === 0) {
    throw outOfMemory();
  }
  new Uint8Array(memory.buffer, address).set(
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return address;
}

/** @param {number} code This is what a function of the engine has returned. */
function throwIfFailed(code) {
  if (thrown.length > 0) {
    throw thrown.pop();
  }
  if (code > ERROR_KINDS.length) {
    throw outOfMemory();
  }
  if (code !== 0) {
    throw new GridpathError(textFrom("last_error"), ERROR_KINDS[code - 1]);
  }
}

/**
 * Calls a function of the engine, which gets each text or array as an address and a length.
 * @param {string} name
 * @param {...Argument} given
 * @returns {number} The result is the engine's reply, if that is a number.
 */
export function call(name, ...given) {
  requireIdle();
  /** @type {(number | boolean)[]} */
  const parameters = [];
  /** @type {number[]} */
  const copies = [];
  try {
    for (const value of given) {
      if (typeof value === "number" || typeof value === "boolean") {
        parameters.push(value);
      } else if (value.length === 0) {
        parameters.push(0, 0);
      } else {
        const array = typeof value === "string" ? new TextEncoder().encode(value) : value;
        copies.push(copyIn(array));
        parameters.push(copies[copies.length - 1], array.length);
      }
    }
    throwIfFailed(functions[name](...parameters) ?? 0);
  } finally {
    for (const address of copies) {
      functions.release(address);
    }
  }
  return view.getFloat64(replyAddress, true);
}

/**
 * Runs `work`, during which the engine's callbacks go to `given`.
 * @template Result
 * @param {Listener} given
 * @param {() => Result} work
 * @returns {Result}
 */
export function withListener(given, work) {
  requireIdle();
  listener = given;
  try {
    return work();
  } finally {
    listener = {};
  }
}

const replyStart = () => view.getUint32(replyAddress + 8, true);
const replyEnd = () => replyStart() + view.getUint32(replyAddress + 12, true);

/**
 * @param {number} place
 * @returns {number} The result is the double at this place in the last reply.
 */
export function repliedDouble(place) {
  return view.getFloat64(replyStart() + 8 * place, true);
}

/** @returns {number[]} The result is the last reply, read as 32-bit whole numbers. */
export function repliedWholes() {
  const numbers = [];
  for (let address = replyStart(), end = replyEnd(); address < end; address += 4) {
    numbers.push(view.getInt32(address, true));
  }
  return numbers;
}

/** @returns {[number, number][]} The result is the last reply, read as cells. */
export function repliedCells() {
  /** @type {[number, number][]} */
  const cells = [];
  const bytes = view;
  for (let address = replyStart(), end = replyEnd(); address < end; address += 8) {
    cells.push([bytes.getInt32(address, true), bytes.getInt32(address + 4, true)]);
  }
  return cells;
}

/** @returns {[number, number][]} The result is the last reply, read as points of the plane. */
export function repliedPoints() {
  return Array.from({length: (replyEnd() - replyStart()) / 16},
    (_, place) => [repliedDouble(2 * place), repliedDouble(2 * place + 1)]);
}

/**
 * Works as `call` does, and returns a copy of the array with which the function replies.
 * @param {string} name
 * @param {...Argument} given
 * @returns {ArrayBuffer}
 */
export function bytesFrom(name, ...given) {
  call(name, ...given);
  return memory.buffer.slice(replyStart(), replyEnd());
}

/**
 * Works as `call` does, for a function that replies with text.
 * @param {string} name
 * @param {...Argument} given
 * @returns {string}
 */
export function textFrom(name, ...given) {
  return new TextDecoder().decode(bytesFrom(name, ...given));
}

/**
 * @param {string} name This function replies with lines, in which a tab ends each part.
 * @returns {string[][]}
 */
export function tableFrom(name) {
  /** @type {(text: string, end: string) => string[]} */
  const split = (text, end) => text.split(end).slice(0, -1);
  return split(textFrom(name), "\n").map((line) => split(line, "\t"));
}
