import {bytesFrom, call, repliedCells, textFrom, withListener} from "./engine.js";
import {GridpathError} from "./error.js";
import {Field} from "./field.js";
import {asArguments, costsOf, costsOfWalls} from "./grids.js";
import {Handle} from "./handle.js";
import {bytesOf, cellOf, cellsOf, costOf, flagOf, isList, linkOf, linksOf, requireKnown, textOf,
  wholeOf} from "./inputs.js";
import {withRules} from "./rules.js";
import {Search} from "./search.js";

/** @typedef {import("./inputs.js").PointLike} PointLike */
/** @typedef {import("./inputs.js").Cell} Cell */
/** @typedef {import("./search.js").Found} Found */
/** @typedef {import("./search.js").QueryOptions} QueryOptions */

/**
 * @typedef {object} IndexOptions
 * @property {string} [algorithm] This is a name with any arguments, such as "astar:weight=1.2".
 *     The default is "auto".
 * @property {Uint8Array | ArrayBuffer} [index] `saveIndex` gave these bytes for the same map,
 *     algorithm and rules.
 * @property {number} [expectedQueries] "auto" builds an index if so many queries repay it.
 * @property {import("./engine.js").Listener["onProgress"]} [onProgress] This gets the share of the
 *     index that is built, and may return false to cancel.
 */

/** @typedef {IndexOptions & import("./rules.js").Rules} PathfinderOptions */

const OPTION_NAMES = ["algorithm", "index", "expectedQueries", "onProgress"];

/** A pathfinder is a map that is prepared for one algorithm and one kind of unit. */
export class Pathfinder {
  #handle;
  #map;
  /** @type {Search | undefined} This is made by the first query. */
  #search;

  /**
   * Copies the map, in which each number is a cell's cost and 0 is a wall, and builds the index.
   * @param {import("./grids.js").CostMap} map
   * @param {PathfinderOptions} options
   */
  constructor(map, options = {}) {
    const grid = costsOf(map);
    this.#map = {width: grid.width, height: grid.height, edits: 0};
    this.#handle = withRules(options, OPTION_NAMES, grid, (rules) => withListener(options,
      () => new Handle("finder", call("finder_new", rules, ...asArguments(grid),
        textOf(options.algorithm ?? "auto", "the algorithm"),
        options.index ? bytesOf(options.index, "index") : "",
        wholeOf(options.expectedQueries ?? 0, "expectedQueries"), Boolean(options.onProgress)))));
  }

  /**
   * Makes a pathfinder from a map in which 0 is a cell of cost 1, and any other number a wall.
   * @param {import("./grids.js").WallMap} map
   * @param {PathfinderOptions} options
   * @returns {Pathfinder}
   */
  static fromWalls(map, options = {}) {
    return new this(costsOfWalls(map), options);
  }

  /** @returns {number} */
  get width() {
    return this.#map.width;
  }

  /** @returns {number} */
  get height() {
    return this.#map.height;
  }

  /** @returns {string} This names the algorithm that runs, which for "auto" depends on the map. */
  get resolved() {
    return textFrom("finder_resolved", this.#handle.address);
  }

  /** @returns {string[]} These say, for example, that the heuristic overestimates. */
  get warnings() {
    return textFrom("finder_warnings", this.#handle.address).split("\n").slice(0, -1);
  }

  /**
   * Finds the path between two cells. A missing path is a status, and not an error.
   * @param {PointLike} start
   * @param {PointLike} goal
   * @param {QueryOptions} [options]
   * @returns {Found}
   */
  find(start, goal, options) {
    return (this.#search ??= this.newSearch()).find(start, goal, options);
  }

  /**
   * Works as `find` does, in one search to whichever goal is cheapest to reach.
   * @param {PointLike} start
   * @param {readonly PointLike[]} goals
   * @param {QueryOptions} [options]
   * @returns {Found}
   */
  findNearest(start, goals, options) {
    this.#search ??= this.newSearch();
    this.#search.startNearest(start, goals, options);
    return this.#search.advance(Infinity);
  }

  /** @returns {Search} The search can spread a query over several frames. */
  newSearch() {
    return new Search(this.#handle.address, this.#map);
  }

  /**
   * @param {import("./field.js").FieldOptions} options
   * @returns {Field}
   */
  field(options) {
    return new Field(this.#handle.address, this.#map, options);
  }

  /**
   * @param {readonly PointLike[]} points
   * @param {readonly PointLike[]} targets
   * @returns {Float64Array[]} The cost from point i to target j is at [i][j], and may be infinite.
   */
  matrix(points, targets = points) {
    const costs = new Float64Array(bytesFrom("finder_matrix", this.#handle.address,
      cellsOf(points, "the points", this.#map), cellsOf(targets, "the targets", this.#map)));
    return points.map((_, row) => costs.subarray(row * targets.length, (row + 1) * targets.length));
  }

  /**
   * @param {PointLike} start
   * @param {PointLike} goal
   * @returns {boolean} The result is true if a path leads from the start to the goal.
   */
  connected(start, goal) {
    return call("finder_connected", this.#handle.address, ...this.#ends(start, goal)) === 1;
  }

  /**
   * @param {readonly PointLike[]} walls
   * @param {PointLike} start
   * @param {PointLike} goal
   * @returns {boolean} The result is true if there would be no path if these cells were walls.
   */
  wouldBlock(walls, start, goal) {
    return call("finder_would_block", this.#handle.address, cellsOf(walls, "the walls", this.#map),
      ...this.#ends(start, goal)) === 1;
  }

  /**
   * @param {PointLike} cell
   * @param {PointLike} [start] If this is given, a path must lead from it to the result.
   * @returns {Cell | null} The result is the nearest cell on which the unit has room.
   */
  nearestFree(cell, start) {
    call("finder_nearest_free", this.#handle.address, ...cellOf(cell, "the cell", this.#map),
      Int32Array.from(start ? cellOf(start, "the start", this.#map) : []));
    return repliedCells()[0] ?? null;
  }

  /**
   * @param {PointLike} start
   * @param {PointLike} goal
   * @returns {Cell | null} The result is the first cell that blocks the straight line, if any.
   */
  firstWall(start, goal) {
    call("finder_first_wall", this.#handle.address, ...this.#ends(start, goal));
    return repliedCells()[0] ?? null;
  }

  /**
   * @param {PointLike} cell
   * @returns {number} The cost of a wall is infinite.
   */
  cost(cell) {
    return call("finder_cost", this.#handle.address, ...cellOf(cell, "the cell", this.#map));
  }

  /**
   * @param {PointLike} cell
   * @returns {boolean} The result is true if the unit can stand with its top left cell there.
   */
  hasRoom(cell) {
    return call("finder_has_room", this.#handle.address,
      ...cellOf(cell, "the cell", this.#map)) === 1;
  }

  /**
   * Changes a cell; 0 is a wall. The algorithm needs the feature "update".
   * @param {PointLike} cell
   * @param {number | "wall"} cost
   */
  setCost(cell, cost) {
    this.fill(cell, 1, 1, cost);
  }

  /**
   * Changes several cells as `setCost` does, to one cost or each to its own.
   * @param {readonly PointLike[]} cells
   * @param {number | "wall" | ArrayLike<number | "wall">} costs
   */
  setCosts(cells, costs) {
    const places = cellsOf(cells, "the cells", this.#map);
    if (isList(costs) && costs.length !== cells.length) {
      throw new GridpathError(
        `${cells.length} cells need one cost or as many, not ${costs.length}`);
    }
    this.#edit("finder_set_costs", places, Float64Array.from(cells,
      (_, place) => costOf(isList(costs) ? costs[place] : costs)));
  }

  /**
   * Changes the rectangle whose top left cell is `corner`, as `setCost` does.
   * @param {PointLike} corner
   * @param {number} width
   * @param {number} height
   * @param {number | "wall"} cost
   */
  fill(corner, width, height, cost) {
    this.#edit("finder_fill", ...cellOf(corner, "the cell", this.#map), wholeOf(width, "the width"),
      wholeOf(height, "the height"), costOf(cost));
  }

  /**
   * Forbids the step between two cells, or gives it a cost. With `both` it sets the step back too.
   * @param {PointLike} start
   * @param {PointLike} end
   * @param {number | "wall"} cost
   * @param {{both?: boolean}} options
   */
  setLink(start, end, cost = "wall", options = {}) {
    this.#edit("finder_set_links", linkOf([start, end], cost, options, this.#map));
  }

  /** @param {readonly import("./inputs.js").Link[]} links These are set as by `setLink`. */
  setLinks(links) {
    this.#edit("finder_set_links", linksOf(links, this.#map));
  }

  /**
   * Gives a step back to the map, and with `both` the step back too.
   * @param {PointLike} start
   * @param {PointLike} end
   * @param {{both?: boolean}} options
   */
  removeLink(start, end, options = {}) {
    requireKnown(options, ["both"]);
    this.#edit("finder_remove_link", ...this.#ends(start, end), flagOf(options.both, "both"));
  }

  /**
   * The algorithm needs the feature "cache".
   * @returns {import("./inputs.js").Bytes} The option `index` takes these.
   */
  saveIndex() {
    return new Uint8Array(bytesFrom("finder_save_index", this.#handle.address));
  }

  /** Frees the pathfinder now. Any later call throws, but its searches and fields stay usable. */
  dispose() {
    this.#handle.dispose();
    this.#search?.dispose();
    this.#search = undefined;
  }

  /**
   * @param {PointLike} start
   * @param {PointLike} goal
   * @returns {number[]}
   */
  #ends(start, goal) {
    return [...cellOf(start, "the start", this.#map), ...cellOf(goal, "the goal", this.#map)];
  }

  /**
   * @param {string} name
   * @param {...import("./engine.js").Argument} given
   */
  #edit(name, ...given) {
    call(name, this.#handle.address, ...given);
    ++this.#map.edits;
  }
}
