import {bytesFrom, call, repliedCells} from "./engine.js";
import {GridpathError} from "./error.js";
import {Handle} from "./handle.js";
import {cellOf, cellsOf, limitOf, pairOf, requireKnown} from "./inputs.js";

/** @typedef {import("./inputs.js").PointLike} PointLike */
/** @typedef {import("./inputs.js").Cell} Cell */

/**
 * Give exactly one of `to` and `from`.
 * @typedef {object} FieldOptions
 * @property {readonly PointLike[]} [to] The field has each cell's cost to the nearest of these.
 * @property {readonly PointLike[]} [from] The field has each cell's cost from the nearest of these.
 * @property {number} [maxCost] Cells that cost more are not reached, and take no time.
 */

/**
 * A field holds the exact cost of every cell to or from the nearest of some sources. After an edit
 * of the map, it mends itself when it is next read.
 */
export class Field {
  #handle;
  #map;
  #editsSeen;
  /** @type {{costs?: Float64Array, directions?: Int16Array, nearest?: Int32Array}} */
  #arrays = {};

  /**
   * `Pathfinder.field` makes a field.
   * @param {number} finder
   * @param {import("./inputs.js").Size & {edits: number}} map The pathfinder counts its edits here.
   * @param {FieldOptions} options
   */
  constructor(finder, map, options) {
    requireKnown(options, ["to", "from", "maxCost"]);
    const {to, from, maxCost} = options;
    if (!to === !from) {
      throw new GridpathError("give a field either to or from");
    }
    this.#handle = new Handle("field", call("field_new", finder, !to,
      cellsOf(to ?? from, to ? "to" : "from", map), limitOf(maxCost, "maxCost")));
    this.#map = map;
    this.#editsSeen = map.edits;
  }

  /** @returns {Float64Array} The costs lie row by row. One that is not reached is infinite. */
  get costs() {
    const address = this.#mended();
    return this.#arrays.costs ??= new Float64Array(bytesFrom("field_costs", address));
  }

  /** @returns {Int16Array} This holds the x and y of each cell's `direction`, row by row. */
  get directions() {
    const address = this.#mended();
    return this.#arrays.directions ??=
      new Int16Array(bytesFrom("field_directions", address, this.#map.width, this.#map.height));
  }

  /** @returns {Int32Array} This holds the position of each cell's nearest source, or -1. */
  get nearest() {
    const address = this.#mended();
    return this.#arrays.nearest ??= new Int32Array(bytesFrom("field_nearest", address));
  }

  /**
   * @param {PointLike} cell
   * @returns {number} The cost is infinite if the cell is not reached.
   */
  cost(cell) {
    return call("field_cost", this.#mended(), ...cellOf(cell, "the cell", this.#map));
  }

  /**
   * @param {PointLike} cell
   * @param {PointLike} heading This is the unit's last step, which matters only with a turn cost.
   * @returns {Cell} The result is the step towards the nearest source, or [0, 0] if there is none.
   */
  direction(cell, heading = [0, 0]) {
    call("field_direction", this.#mended(), ...cellOf(cell, "the cell", this.#map),
      ...pairOf(heading, "the heading"));
    return repliedCells()[0];
  }

  /**
   * @param {PointLike} cell
   * @returns {Cell[]} These cells lie between the cell and its source, in the order of travel.
   */
  path(cell) {
    call("field_path", this.#mended(), ...cellOf(cell, "the cell", this.#map));
    return repliedCells();
  }

  /** Frees the field's memory now. Any later call throws. */
  dispose() {
    this.#handle.dispose();
    this.#arrays = {};
  }

  /** @returns {number} The result is the field's address, once it is up to date. */
  #mended() {
    const {address} = this.#handle;
    if (this.#editsSeen !== this.#map.edits) {
      this.#arrays = {};
      call("field_mend", address);
      this.#editsSeen = this.#map.edits;
    }
    return address;
  }
}
