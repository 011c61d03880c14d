// This is the package's entry. docs/javascript.md describes it.

import {Crowd as CrowdClass} from "./crowd.js";
import {memoryBytes, startEngine, tableFrom} from "./engine.js";
import {GridpathError} from "./error.js";
import {Pathfinder as PathfinderClass} from "./pathfinder.js";

/** @typedef {import("./inputs.js").Cell} Cell */
/** @typedef {import("./inputs.js").PointLike} PointLike */
/** @typedef {import("./inputs.js").Link} Link */
/** @typedef {import("./grids.js").CostMap} CostMap */
/** @typedef {import("./grids.js").WallMap} WallMap */
/** @typedef {import("./rules.js").Rules} Rules */
/** @typedef {import("./pathfinder.js").Pathfinder} Pathfinder */
/** @typedef {import("./pathfinder.js").PathfinderOptions} PathfinderOptions */
/** @typedef {import("./search.js").Search} Search */
/** @typedef {import("./search.js").QueryOptions} QueryOptions */
/** @typedef {import("./search.js").Found} Found */
/** @typedef {import("./field.js").Field} Field */
/** @typedef {import("./crowd.js").Crowd} Crowd */
/** @typedef {import("./crowd.js").CrowdOptions} CrowdOptions */
/** @typedef {import("./crowd.js").UnitState} UnitState */
/** @typedef {import("./crowd.js").UnitStatus} UnitStatus */
/** @typedef {import("./crowd.js").UnitOptions} UnitOptions */
/** @typedef {import("./crowd.js").Tick} Tick */
/** @typedef {import("./search.js").Status} Status */
/** @typedef {import("./field.js").FieldOptions} FieldOptions */
/** @typedef {import("./error.js").ErrorKind} ErrorKind */
/** @typedef {{name: string, summary: string, features: string[]}} Algorithm */

/**
 * @typedef {object} Gridpath
 * @property {typeof import("./pathfinder.js").Pathfinder} Pathfinder
 * @property {typeof import("./crowd.js").Crowd} Crowd
 * @property {Algorithm[]} algorithms
 * @property {() => number} memoryBytes This returns the size of the engine's memory, which grows
 *     as needed and is reused, but never shrinks.
 */

export {GridpathError};

/** @type {Promise<Gridpath> | undefined} */
let loaded;

/** @returns {Promise<Gridpath>} */
async function start() {
  await startEngine();
  const algorithms = tableFrom("algorithms_table").map(([name, summary, features]) =>
    ({name, summary, features: features.split(" ").slice(0, -1)}));
  return {Pathfinder: PathfinderClass, Crowd: CrowdClass, algorithms, memoryBytes};
}

/**
 * Starts the engine, which is inside this module, so nothing is fetched. Later calls share it.
 * @returns {Promise<Gridpath>}
 */
export function load() {
  return loaded ??= start();
}
