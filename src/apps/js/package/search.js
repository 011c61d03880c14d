import {call, repliedCells, repliedDouble, repliedPoints, repliedWholes, textFrom, withListener}
  from "./engine.js";
import {GridpathError} from "./error.js";
import {Handle} from "./handle.js";
import {cellOf, cellsOf, choiceOf, flagOf, limitOf, requireKnown, shown, wholeOf}
  from "./inputs.js";

/** @typedef {import("./inputs.js").PointLike} PointLike */
/** @typedef {import("./inputs.js").Cell} Cell */

/**
 * @typedef {"found" | "no_path" | "start_blocked" | "goal_blocked" | "partial" | "gave_up" |
 *     "searching"} Status
 */

/**
 * The answer to a query is plain data, so it can be sent to or from a worker.
 * @typedef {object} Found
 * @property {Status} status
 * @property {number} cost The cost is infinite if there is no path.
 * @property {number} expanded
 * @property {number} generated
 * @property {Cell} goal This is the goal that the path has reached or come nearest to.
 * @property {Cell[]} path The path includes both ends. It is empty if there is none.
 * @property {number[]} links From each of these positions in the path, a link leads to the next.
 * @property {string} reason Under `explain`, this says why the goal was not reached.
 */

/**
 * @typedef {object} QueryOptions
 * @property {"cells" | "turns" | "plane"} [path] The path lists every cell, which is the default,
 *     or only its ends and turns, or those as points of the plane, such as 2.5, 0.5 for cell 2, 0.
 *     A path at any angle always has only its turns, and "anyangle" gives points of the plane.
 * @property {readonly PointLike[]} [via] The path passes these cells first, in order.
 * @property {readonly PointLike[]} [occupied] These cells count as walls.
 * @property {number} [within] The path may end this many cells from a goal.
 * @property {boolean} [partial] If the goal is not reached, the path leads as near as it can.
 * @property {boolean} [smooth] The path is straightened at any angle.
 * @property {number} [maxExpanded] The search gives up after so many nodes.
 * @property {boolean} [leaveBlocked] The path may start on a wall.
 * @property {boolean} [explain] A failure gets a `reason`, which may take a pass over the map.
 * @property {import("./engine.js").Listener["onReach"]} [onReach] This hears of each node that goes
 *     on the open list.
 * @property {import("./engine.js").Listener["onExpand"]} [onExpand] This hears of each expansion.
 */

/** @type {Status[]} */
export const STATUSES = ["found", "no_path", "start_blocked", "goal_blocked", "partial", "gave_up",
  "searching"];
const PATH_FORMS = ["cells", "turns", "plane"];
const OPTION_NAMES = ["path", "via", "occupied", "within", "partial", "smooth", "maxExpanded",
  "leaveBlocked", "explain", "onReach", "onExpand"];

/**
 * @param {QueryOptions} options
 * @returns {boolean} The result is true if the options say nothing but how to write the path.
 */
function isPlain(options) {
  for (const name in options) {
    if (name !== "path") {
      return false;
    }
  }
  return true;
}

/** @param {QueryOptions} options */
function checkOptions(options) {
  requireKnown(options, OPTION_NAMES);
  choiceOf(options.path ?? "cells", "path", PATH_FORMS);
}

/** A search answers queries, whole or in slices. It holds memory for each cell, so reuse it. */
export class Search {
  #handle;
  #size;
  /** @type {QueryOptions} These belong to the query that is under way. */
  #options = {};

  /**
   * `Pathfinder.newSearch` makes a search.
   * @param {number} finder
   * @param {import("./inputs.js").Size} size
   */
  constructor(finder, size) {
    this.#handle = new Handle("search", call("search_new", finder));
    this.#size = size;
  }

  /**
   * Runs a whole search. A missing path is a status, and not an error.
   * @param {PointLike} start
   * @param {PointLike} goal
   * @param {QueryOptions} options
   * @returns {Found}
   */
  find(start, goal, options = {}) {
    const {address} = this.#handle;
    const [x, y] = cellOf(start, "the start", this.#size);
    const [toX, toY] = cellOf(goal, "the goal", this.#size);
    checkOptions(options);
    if (!isPlain(options)) {
      this.start(start, goal, options);
      return this.advance(Infinity);
    }
    call("search_find", address, x, y, toX, toY);
    this.#options = options;
    return this.#found();
  }

  /**
   * Drops any search under way and begins another, which `advance` then runs in slices.
   * @param {PointLike} start
   * @param {PointLike} goal
   * @param {QueryOptions} options
   */
  start(start, goal, options = {}) {
    this.startNearest(start, [cellOf(goal, "the goal", this.#size)], options);
  }

  /**
   * Works as `start` does, for whichever goal is cheapest to reach.
   * @param {PointLike} start
   * @param {readonly PointLike[]} goals
   * @param {QueryOptions} options
   */
  startNearest(start, goals, options = {}) {
    const {address} = this.#handle;
    checkOptions(options);
    const size = this.#size;
    const callbacks = [options.onReach, options.onExpand].filter(Boolean);
    if (callbacks.some((callback) => typeof callback !== "function")) {
      throw new GridpathError(`onReach and onExpand must be functions, not ${shown(callbacks)}`);
    }
    const kept = {...options, smooth: flagOf(options.smooth, "smooth"),
      explain: flagOf(options.explain, "explain")};
    withListener(kept, () => call("search_start", address, ...cellOf(start, "the start", size),
      cellsOf(goals, "the goals", size), cellsOf(options.via ?? [], "via", size),
      cellsOf(options.occupied ?? [], "occupied", size), wholeOf(options.within ?? 0, "within"),
      flagOf(options.partial, "partial"), limitOf(options.maxExpanded, "maxExpanded"),
      flagOf(options.leaveBlocked, "leaveBlocked"), callbacks.length > 0));
    this.#options = kept;
  }

  /**
   * Expands at most `budget` nodes. Call it again while the status is "searching". The map may
   * change between calls.
   * @param {number} budget
   * @returns {Found}
   */
  advance(budget) {
    withListener(this.#options,
      () => call("search_advance", this.#handle.address, limitOf(budget, "the budget")));
    return this.#found();
  }

  /**
   * Ends an unfinished search, usually as "gave_up" or "partial".
   * @returns {Found}
   */
  stop() {
    call("search_stop", this.#handle.address);
    return this.#found();
  }

  /** @returns {string} This names the algorithm that ran, which for "auto" depends on the query. */
  get resolved() {
    return textFrom("search_resolved", this.#handle.address);
  }

  /** Frees the search's memory now. Any later call throws. */
  dispose() {
    this.#handle.dispose();
  }

  /** @returns {Found} The engine's last reply must be the outcome of this search. */
  #found() {
    const {address} = this.#handle;
    const {path: form, smooth, explain} = this.#options;
    const status = STATUSES[repliedDouble(0)];
    const hasPath = status === "found" || status === "partial";
    if (hasPath && smooth) {
      call("search_smooth", address, repliedDouble(0));
    }
    /** @type {Found} */
    const found = {status, cost: hasPath ? repliedDouble(1) : Infinity, expanded: repliedDouble(2),
      generated: repliedDouble(3), goal: [repliedDouble(4) | 0, repliedDouble(5) | 0], path: [],
      links: [], reason: ""};
    if (hasPath) {
      const isInPlane = form === "plane" || repliedDouble(6) === 1;
      const onlyTurns = isInPlane || form === "turns";
      call(isInPlane ? "search_plane_path" : "search_cells", address, onlyTurns);
      found.path = isInPlane ? repliedPoints() : repliedCells();
      call("search_links", address, onlyTurns);
      found.links = repliedWholes();
    }
    if (explain && status !== "searching") {
      found.reason = textFrom("search_reason", address);
    }
    return found;
  }
}
