// This file declares the data that gridpath writes into the page, and unpacks it.

/** @typedef {number[]} Cell A cell is its column and its row. */

/**
 * Bytes from a file or a server are deflated, in base64. Those from a worker come as they are.
 * @typedef {string | ArrayBuffer} Packed
 */

/** @typedef {Record<"expands" | "cells" | "parents" | "g" | "h", Packed>} EventData */

/**
 * @typedef {object} SearchData
 * @property {string} label
 * @property {string} status
 * @property {?number} cost
 * @property {?number} expanded
 * @property {Cell[]} path
 * @property {boolean} in_plane If true, the search's nodes are the top left corners of cells.
 * @property {boolean} can_trace
 * @property {EventData} [events]
 * @property {string} [time]
 * @property {string} note The note says, for example, why there is no path. It may be empty.
 */

/**
 * @typedef {object} UnitData
 * @property {string} name
 * @property {number} size
 * @property {string} status
 * @property {?string} reason
 * @property {Cell[]} path The path holds the unit's cell at each tick.
 * @property {{tick: number, words: string}[]} states These are the changes of status, in order.
 * @property {{tick: number, every: number, cell: Cell}[]} goals `every` is 0 for a one-off goal.
 * @property {{tick: number, cells: Cell[]}[]} plans The plans are sorted by tick.
 */

/**
 * @typedef {object} ReplayData
 * @property {string} planner
 * @property {number} ticks
 * @property {number} reach This many ticks of a plan are drawn as reserved.
 * @property {UnitData[]} units
 * @property {{tick: number, cell: Cell, closed: boolean}[]} doors The changes are sorted by tick.
 */

/** @typedef {{text: string, download?: {name: string, contents: string}}} CommandData */

/**
 * @typedef {object} RuleData
 * @property {string} name The name is the rule's flag, without the dashes.
 * @property {string} help
 * @property {string[]} choices A rule that takes a number has no choices.
 * @property {string} usual
 * @property {string} value
 */

/**
 * @typedef {object} LiveData
 * @property {{name: string, help: string}[]} algorithms
 * @property {string[]} chosen
 * @property {RuleData[]} rules
 * @property {string} download The page's commands use this file name for the edited map.
 * @property {string} costs_heading This first line marks a CSV file's numbers as costs.
 * @property {string} place_lines These lines of a CSV file say where the map lies.
 * @property {?WorldData} world If this is set, places and costs are shown in the map's own units.
 */

/**
 * @typedef {object} WorldData
 * @property {number[]} first This is the place of the centre of cell 0,0.
 * @property {number[]} right A place changes by this for each column.
 * @property {number[]} down A place changes by this for each row.
 * @property {number} cell_length This is what the length 1 of a search is in the world.
 */

/**
 * @typedef {object} Content
 * @property {Cell[]} ends These are the start and then the goals. The list may be empty.
 * @property {?MapData} [ground] This is the map with its wall margins, if it has any.
 * @property {Cell[]} [stops] Cells to pass, and the other goals.
 * @property {Cell[]} [taken] Cells that other units bar.
 * @property {CommandData} [command]
 * @property {SearchData[]} [searches]
 * @property {ReplayData} [replay]
 * @property {LiveData} [live]
 */

/**
 * The costs are doubles on a live page, which must save them again, and otherwise floats.
 * @typedef {{width: number, height: number, free: Packed, costs: ?Packed}} MapData
 */

/**
 * Each pair of numbers is for x and y.
 * @typedef {object} PlaneData
 * @property {number[]} size
 * @property {number[]} first This is the centre of cell 0,0.
 * @property {number[]} pitch This is how far apart columns and rows are.
 * @property {number[][]} shifts For x, this is how far even and odd rows are shifted, and for y
 *     how far even and odd columns are.
 * @property {number[][]} corners These are a cell's corners, measured from its centre.
 * @property {number[]} period The map repeats after this distance. It is 0 where no edges meet.
 * @property {boolean} lists_cells If true, paths list every cell, and a long leg is a portal.
 */

/**
 * @typedef {Record<"heights" | "relief" | "fences" | "arrows" | "portals", ?string>} RuleLayerData
 */

/**
 * @typedef {Content & {title: string, map: MapData, plane: PlaneData, rule_layers: RuleLayerData}}
 *     PageData
 */

/**
 * An animation is what a panel plays over the map: a search, a field or a replay.
 * @typedef {object} PanelAnimation
 * @property {string} label
 * @property {number} length This is the number of the last step.
 * @property {string} [note] The note is displayed over the map.
 * @property {LegendItem[]} legend
 * @property {(step: number) => string} caption
 * @property {(cell: Cell, step: number) => string} describe
 * @property {(brush: Brush, step: number) => void} paint
 */

/**
 * A mode says what the pointer and the keys do, which differs between saved and live pages.
 * @typedef {object} Mode
 * @property {Action[]} actions
 * @property {(pixel: number[]) => ?Gesture} grab If this returns null, the drag pans the view.
 * @property {(cell: Cell, isShifted: boolean, isTap?: boolean) => void} click
 * @property {(brush: Brush) => void} paint This draws the mode's own marks over every panel.
 */

/**
 * A gesture handles a drag. It is aborted if the drag turns out to be the start of a pinch.
 * @typedef {{move: (cell: Cell) => void, end: () => void, abort: () => void}} Gesture
 */

/** @typedef {{keys: string[], button?: string, run: (isShifted: boolean) => void}} Action */

/**
 * @param {Packed} packed
 * @returns {Promise<ArrayBuffer>}
 */
async function unpack(packed) {
  if (typeof packed !== "string") {
    return packed;
  }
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
  return number !== 0 && Math.abs(number) < 0.01 ? String(Number(number.toPrecision(3))) :
    number.toLocaleString("en-US", {maximumFractionDigits: 3});
}

/** This says in which units the page shows places and the costs of paths. */
const units = {
  /** @type {?WorldData} */
  world: null,
  costsAreSeconds: false,

  /**
   * @param {number} cost
   * @returns {string}
   */
  cost(cost) {
    return figure(this.world && !this.costsAreSeconds ? cost * this.world.cell_length : cost);
  },

  /**
   * @param {Cell} cell
   * @returns {string}
   */
  place([x, y]) {
    if (!this.world) {
      return `${x},${y}`;
    }
    const {first, right, down} = this.world;
    const decimals = clamp(Math.ceil(2 - Math.log10(Math.hypot(...right))), 0, 12);
    return first.map(
      (start, axis) => Number((start + x * right[axis] + y * down[axis]).toFixed(decimals))).join();
  },
};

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
 * @param {string} text The text is never read as markup.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/**
 * @param {HTMLElement} notice
 * @param {string} text An empty text hides the notice.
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
