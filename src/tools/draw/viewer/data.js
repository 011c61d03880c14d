// What gridpath writes into the page, and how it is unpacked.

/** @typedef {number[]} Cell Its column and its row. */

/** @typedef {Record<"expands" | "cells" | "parents" | "g" | "h", string>} EventData */

/**
 * @typedef {object} SearchData
 * @property {string} label
 * @property {string} status
 * @property {?number} cost
 * @property {?number} expanded
 * @property {Cell[]} path
 * @property {boolean} in_plane Its nodes are then the top left corners of cells.
 * @property {boolean} can_trace
 * @property {EventData} [events]
 * @property {string} [time]
 * @property {string} note Such as why there is no path. It may be empty.
 */

/**
 * @typedef {object} UnitData
 * @property {string} name
 * @property {number} size
 * @property {string} status
 * @property {?string} reason
 * @property {Cell[]} path Its cell at each tick.
 * @property {{tick: number, words: string}[]} states Each change, in order of time.
 * @property {{tick: number, every: number, cell: Cell}[]} goals `every` is 0 unless it repeats.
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

/** @typedef {{text: string, download?: {name: string, contents: string}}} CommandData */

/**
 * @typedef {object} RuleData
 * @property {string} name Its flag, without the dashes.
 * @property {string} help
 * @property {string[]} choices None for a number.
 * @property {string} usual
 * @property {string} value
 */

/**
 * @typedef {object} LiveData
 * @property {{name: string, help: string}[]} algorithms
 * @property {string[]} chosen
 * @property {RuleData[]} rules
 * @property {string} download What the commands call the edited map.
 * @property {string} costs_heading The first line of a CSV file whose numbers are costs.
 */

/**
 * @typedef {object} Content
 * @property {Cell[]} ends The start and then the goals, or none.
 * @property {?MapData} [ground] The map with the margins of its walls.
 * @property {Cell[]} [stops] Cells to pass, and the other goals.
 * @property {Cell[]} [taken] Cells that other units bar.
 * @property {CommandData} [command]
 * @property {SearchData[]} [searches]
 * @property {ReplayData} [replay]
 * @property {LiveData} [live]
 */

/**
 * The costs are doubles on a live page, which must save them again, and otherwise floats.
 * @typedef {{width: number, height: number, free: string, costs: ?string}} MapData
 */

/** @typedef {Content & {title: string, map: MapData}} PageData */

/**
 * What a panel plays over the map.
 * @typedef {object} Show
 * @property {string} label
 * @property {number} length Its last step.
 * @property {string} [note] Stands over the map.
 * @property {LegendItem[]} legend
 * @property {(step: number) => string} caption
 * @property {(cell: Cell, step: number) => string} describe
 * @property {(brush: Brush, step: number) => void} paint
 */

/**
 * What the pointer and the keys do, which differs between a saved page and a live one.
 * @typedef {object} Mode
 * @property {Action[]} actions
 * @property {(pixel: number[]) => ?Gesture} grab Without a gesture, a drag pans.
 * @property {(cell: Cell, isShifted: boolean, isTap?: boolean) => void} click
 * @property {(brush: Brush) => void} paint Over every panel.
 */

/**
 * A drag. It is aborted if it turns out to be the first finger of a pinch.
 * @typedef {{move: (cell: Cell) => void, end: () => void, abort: () => void}} Gesture
 */

/** @typedef {{keys: string[], button?: string, run: (isShifted: boolean) => void}} Action */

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

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} text Never read as markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/**
 * @param {HTMLElement} notice
 * @param {string} text Without any, the notice is hidden.
 */
function setNotice(notice, text) {
  notice.textContent = text;
  notice.hidden = text === "";
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @returns {number}
 */
function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
