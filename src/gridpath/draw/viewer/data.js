// What gridpath writes into the page, and how it is unpacked.

/** @typedef {number[]} Cell Its column and its row. */

/**
 * @typedef {object} SearchData
 * @property {string} label
 * @property {string} status
 * @property {?number} cost
 * @property {?number} expanded
 * @property {Cell[]} path
 * @property {Record<"expands" | "cells" | "parents" | "g" | "h", string>} events
 */

/**
 * @typedef {object} UnitData
 * @property {string} name
 * @property {number} size
 * @property {string} status
 * @property {Cell[]} path Its cell at each tick.
 * @property {{tick: number, cells: Cell[]}[]} plans In order of time.
 */

/**
 * @typedef {object} ReplayData
 * @property {string} planner
 * @property {number} ticks
 * @property {number} reach How many ticks of a plan to show as reserved.
 * @property {UnitData[]} units
 * @property {{tick: number, cell: Cell, closed: boolean}[]} doors In order of time.
 */

/**
 * @typedef {object} Content
 * @property {string} command
 * @property {Cell[]} ends
 * @property {Cell[]} [stops] Cells to pass, and the other goals.
 * @property {SearchData[]} searches
 * @property {ReplayData} [replay]
 */

/** @typedef {{width: number, height: number, free: string, costs: ?string}} MapData */
/** @typedef {Content & {title: string, map: MapData}} PageData */

/**
 * What a panel plays over the map.
 * @typedef {object} Show
 * @property {string} label
 * @property {number} length Its last step.
 * @property {string[]} legend Names of colours in the style sheet.
 * @property {(step: number) => string} caption
 * @property {(cell: Cell, step: number) => string} describe
 * @property {(brush: Brush, step: number) => void} paint
 */

/**
 * @param {string} packed Deflated bytes in base64.
 * @returns {Promise<ArrayBuffer>}
 */
function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < letters.length; ++place) {
    bytes[place] = letters.charCodeAt(place);
  }
  const inflater = new (/** @type {any} */ (window).DecompressionStream)("deflate");
  return new Response(new Response(bytes).body?.pipeThrough(inflater)).arrayBuffer();
}

/**
 * @param {number} number
 * @returns {string}
 */
function figure(number) {
  return number.toLocaleString("en-US", {maximumFractionDigits: 3});
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
