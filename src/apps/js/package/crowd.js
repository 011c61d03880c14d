import {bytesFrom, call, repliedCells, repliedDouble, repliedWholes} from "./engine.js";
import {asArguments, costsOf, costsOfWalls} from "./grids.js";
import {Handle} from "./handle.js";
import {LARGEST_INT, bytesOf, cellOf, choiceOf, costOf, flagOf, limitOf, linkOf, requireKnown,
  textOf, wholeOf} from "./inputs.js";
import {withRules} from "./rules.js";
import {STATUSES} from "./search.js";

/** @typedef {import("./inputs.js").PointLike} PointLike */
/** @typedef {import("./inputs.js").Cell} Cell */

/**
 * @typedef {object} PlannerOptions
 * @property {string} [planner] This is "reserve", which is the default, "traffic", "repair" or
 *     "dstar".
 * @property {number} [seed] The seed decides how ties are broken. The default is 1.
 * @property {"steps" | "terrain"} [pace] Under "terrain" a move takes time in step with its cost.
 */

/** @typedef {PlannerOptions & import("./rules.js").Rules} CrowdOptions */

/**
 * @typedef {object} UnitOptions
 * @property {PointLike} [goal] Without a goal the unit is idle, and others go round it.
 * @property {boolean} [gather] Units that gather on one goal fill the cells nearest to it.
 * @property {number} [size] The unit is a square with this side.
 * @property {number} [priority] A unit with a higher priority has the right of way.
 * @property {number} [period] A move takes this many ticks.
 * @property {number} [kind] This is what `addKind` has returned.
 */

/**
 * @typedef {"idle" | "arrived" | "caught" | "underway" | "searching" | "waiting" | "no_way" |
 *     "jammed" | "deadlocked"} UnitStatus
 */

/** @typedef {{at: Cell, status: UnitStatus, routes: number}} UnitState */

/**
 * This says what one step did. The crowd has come to rest when it is not `busy`.
 * @typedef {{tick: number, expanded: number, moved: number, busy: boolean}} Tick
 */

/** @type {UnitStatus[]} */
const UNIT_STATUSES = ["idle", "arrived", "caught", "underway", "searching", "waiting", "no_way",
  "jammed", "deadlocked"];
/** The engine takes this in place of a number that is left out. */
const NOT_GIVEN = -1;

/** @type {(unit: unknown) => number} */
const unitOf = (unit) => wholeOf(unit, "the unit");
/** @type {(seed: unknown) => number} */
const seedOf = (seed) => wholeOf(seed ?? 1, "the seed", 0, Number.MAX_SAFE_INTEGER);
/** @type {(value: unknown, what: string) => number} */
const optionalOf = (value, what) => value === undefined ? NOT_GIVEN : wholeOf(value, what);

/**
 * @param {unknown} map
 * @param {CrowdOptions} options
 * @returns {Handle}
 */
function newCrowd(map, options) {
  const grid = costsOf(map);
  return withRules(options, ["planner", "seed", "pace"], grid, (rules) => new Handle("crowd",
    call("crowd_new", rules, ...asArguments(grid),
      textOf(options.planner ?? "reserve", "the planner"), seedOf(options.seed),
      choiceOf(options.pace ?? "steps", "the pace", ["steps", "terrain"]))));
}

/** A crowd is a set of units on a map, which you move one tick at a time. They never collide. */
export class Crowd {
  #handle;
  #size;

  /**
   * Copies the map, which is as for a `Pathfinder`. So are the rules, but a turn cost is refused.
   * @param {import("./grids.js").CostMap} map
   * @param {CrowdOptions} options
   */
  constructor(map, options = {}) {
    this.#handle = map instanceof Handle ? map : newCrowd(map, options);
    call("crowd_size", this.#handle.address);
    const [width, height] = repliedWholes();
    this.#size = {width, height};
  }

  /**
   * Makes a crowd on a map in which 0 is a cell of cost 1, and any other number a wall.
   * @param {import("./grids.js").WallMap} map
   * @param {CrowdOptions} options
   * @returns {Crowd}
   */
  static fromWalls(map, options = {}) {
    return new this(costsOfWalls(map), options);
  }

  /**
   * @param {Uint8Array | ArrayBuffer} saved
   * @returns {Crowd} The crowd goes on exactly as the one that was saved would.
   */
  static restore(saved) {
    const handle = new Handle("crowd", call("crowd_restore", bytesOf(saved, "a saved crowd")));
    return new this(/** @type {never} */ (handle));
  }

  /** @returns {import("./inputs.js").Bytes} These hold the whole crowd, for `restore`. */
  save() {
    return new Uint8Array(bytesFrom("crowd_save", this.#handle.address));
  }

  /** @returns {number[]} These are the units' numbers, in rising order. None is given out twice. */
  get units() {
    call("crowd_units", this.#handle.address);
    return repliedWholes();
  }

  /** @returns {Cell[]} These are the units' cells, in the order of `units`. */
  get positions() {
    call("crowd_positions", this.#handle.address);
    return repliedCells();
  }

  /**
   * Adds a kind of unit with its own costs and walls.
   * @param {import("./grids.js").CostMap} map
   * @returns {number} The result is the kind's number.
   */
  addKind(map) {
    return call("crowd_add_kind", this.#handle.address, ...asArguments(costsOf(map)));
  }

  /**
   * Adds a unit. Throws if a wall or another unit leaves no room at `at`.
   * @param {PointLike} at
   * @param {UnitOptions} options
   * @returns {number} The result is the unit's number.
   */
  add(at, options = {}) {
    const {address} = this.#handle;
    requireKnown(options, ["goal", "gather", "size", "priority", "period", "kind"]);
    const {size, priority = 0, period = 1, kind = 0} = options;
    const goal = options.goal === undefined ? null : cellOf(options.goal, "the goal", this.#size);
    const gather = flagOf(options.gather, "gather");
    const unit = call("crowd_add", address, ...cellOf(at, "the unit's cell", this.#size),
      size === undefined ? 0 : wholeOf(size, "size", 1),
      wholeOf(priority, "priority", -LARGEST_INT),
      wholeOf(period, "period", 1), wholeOf(kind, "kind"));
    if (goal) {
      this.setGoal(unit, goal, {gather});
    }
    return unit;
  }

  /** @param {number} unit Units that were chasing this one become idle. */
  remove(unit) {
    call("crowd_remove", this.#handle.address, unitOf(unit));
  }

  /**
   * Sends the unit to a cell, or as near as it can get. Units that `gather` fill the nearest cells.
   * @param {number} unit
   * @param {PointLike} goal
   * @param {{gather?: boolean}} options
   */
  setGoal(unit, goal, options = {}) {
    requireKnown(options, ["gather"]);
    call("crowd_set_goal", this.#handle.address, unitOf(unit),
      ...cellOf(goal, "the goal", this.#size), flagOf(options.gather, "gather"));
  }

  /**
   * Makes the unit follow the quarry: at once, or once that is `within` a Manhattan distance.
   * @param {number} unit
   * @param {number} quarry
   * @param {{within?: number}} options
   */
  chase(unit, quarry, options = {}) {
    requireKnown(options, ["within"]);
    call("crowd_chase", this.#handle.address, unitOf(unit), wholeOf(quarry, "the quarry"),
      optionalOf(options.within, "within"));
  }

  /** @param {number} unit This unit becomes idle. */
  stop(unit) {
    call("crowd_stop", this.#handle.address, unitOf(unit));
  }

  /**
   * Changes a cell's cost for one `kind`, or for all. 0 is a wall, once no unit is on it.
   * @param {PointLike} cell
   * @param {number | "wall"} cost
   * @param {{kind?: number}} options
   */
  setCost(cell, cost, options = {}) {
    requireKnown(options, ["kind"]);
    call("crowd_set_cost", this.#handle.address, ...cellOf(cell, "the cell", this.#size),
      costOf(cost), optionalOf(options.kind, "kind"));
  }

  /**
   * Makes the cell a door, and opens or closes it. Units wait for a door, but not for a wall.
   * @param {PointLike} cell
   * @param {boolean} isOpen
   */
  setDoor(cell, isOpen) {
    call("crowd_set_door", this.#handle.address, ...cellOf(cell, "the cell", this.#size),
      flagOf(isOpen, "isOpen"));
  }

  /**
   * Works as `Pathfinder.setLink` does. The crowd needs the option `links`, if only `[]`.
   * @param {PointLike} start
   * @param {PointLike} end
   * @param {number | "wall"} cost
   * @param {{both?: boolean}} options
   */
  setLink(start, end, cost = "wall", options = {}) {
    call("crowd_set_link", this.#handle.address, linkOf([start, end], cost, options, this.#size));
  }

  /**
   * Works as `Pathfinder.removeLink` does.
   * @param {PointLike} start
   * @param {PointLike} end
   * @param {{both?: boolean}} options
   */
  removeLink(start, end, options = {}) {
    requireKnown(options, ["both"]);
    call("crowd_remove_link", this.#handle.address, ...cellOf(start, "the start", this.#size),
      ...cellOf(end, "the end", this.#size), flagOf(options.both, "both"));
  }

  /**
   * Plays one tick. Its searches expand at most `budget` nodes in all, and pause so that the call
   * takes about `timeLimit` seconds.
   * @param {{budget?: number, timeLimit?: number}} options
   * @returns {Tick}
   */
  step(options = {}) {
    requireKnown(options, ["budget", "timeLimit"]);
    call("crowd_step", this.#handle.address, limitOf(options.budget, "the budget"),
      limitOf(options.timeLimit, "timeLimit"));
    const [tick, expanded, moved, isPlanning] = [0, 1, 2, 3].map(repliedDouble);
    return {tick, expanded, moved, busy: moved > 0 || isPlanning === 1};
  }

  /**
   * Plans every unit's whole path for a smaller sum of costs. Steps then follow the plan until
   * anything changes. Without a `timeLimit` in seconds, a seed always gives the same plan.
   * @param {{timeLimit?: number, seed?: number}} options
   * @returns {import("./search.js").Status} The result is "found", "no_path" or "gave_up".
   */
  planAhead(options = {}) {
    requireKnown(options, ["timeLimit", "seed"]);
    const {timeLimit, seed} = options;
    return STATUSES[call("crowd_plan_ahead", this.#handle.address,
      timeLimit === undefined ? NOT_GIVEN : limitOf(timeLimit, "timeLimit"), seedOf(seed))];
  }

  /**
   * @param {number} unit
   * @returns {UnitState} `routes` counts the routes that the unit has been given.
   */
  state(unit) {
    call("crowd_state", this.#handle.address, unitOf(unit));
    const [x, y, status, routes] = repliedWholes();
    return {at: [x, y], status: UNIT_STATUSES[status], routes};
  }

  /**
   * @param {number} unit
   * @returns {Cell[]} The unit means to pass these cells, starting with its own.
   */
  route(unit) {
    call("crowd_route", this.#handle.address, unitOf(unit));
    return repliedCells();
  }

  /**
   * @param {PointLike} cell
   * @returns {number | null} The result is the unit that covers the cell, if any.
   */
  unitAt(cell) {
    const unit = call("crowd_unit_at", this.#handle.address,
      ...cellOf(cell, "the cell", this.#size));
    return unit === NOT_GIVEN ? null : unit;
  }

  /** Frees the crowd's memory now. Any later call throws. */
  dispose() {
    this.#handle.dispose();
  }
}
