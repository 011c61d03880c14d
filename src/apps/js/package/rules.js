// This file hands the rules of movement to the engine, by the engine's own table of rules.

import {call, tableFrom} from "./engine.js";
import {GridpathError} from "./error.js";
import {heightsOf} from "./grids.js";
import {Handle} from "./handle.js";
import {LARGEST_INT, choiceOf, isList, linksOf, realOf, requireKnown, shown, wholeOf}
  from "./inputs.js";

/** @typedef {"odd-r" | "even-r" | "odd-q" | "even-q"} Hexagons */

/** @typedef {readonly [number, number]} Pair */

/**
 * These are the command's rules of movement, in camel case.
 * @typedef {object} Rules
 * @property {4 | 8} [moves] The default is 8.
 * @property {"forbid" | "one" | "allow"} [corners] These walls a diagonal step may brush past.
 * @property {number} [unitSize] The unit is a square with this side, placed by its top left cell.
 * @property {"enter" | "mean" | "touched"} [stepCost] A step pays for these cells.
 * @property {"corner" | "max"} [unitPays] A large unit pays for this cell under it.
 * @property {number} [diagonalCost] This is the length of a diagonal step, from 1 to 2.
 * @property {number} [turnCost] This is added at each change of direction.
 * @property {number} [radius] A cell whose centre is nearer than this to a wall is a wall too.
 * @property {Pair} [clearance] Cells within the first number of a wall cost up to the
 *     second number more.
 * @property {"centre" | "corner"} [anchor] A path in the plane ends at this point of its cells.
 * @property {import("./grids.js").HeightMap} [elevation] This gives each cell a height.
 * @property {number} [cellSize] This is a cell's side in the unit of the heights.
 * @property {Pair} [climb] These are the costs of a unit of height, up and down.
 * @property {"none" | "tobler" | "langmuir"} [walk] Costs are a walker's seconds by this formula.
 * @property {number | Pair} [maxSlope] No step is steeper, up and down.
 * @property {readonly import("./inputs.js").Link[]} [links] These are fences and portals.
 * @property {"square" | Hexagons | `staggered-${Hexagons}`} [topology] This is the cells' shape.
 * @property {"none" | "x" | "y" | "xy"} [wrap] These edges of the map meet.
 * @property {number} [aspect] This is a cell's height over its width.
 * @property {Pair} [latitudes] A map in degrees has this top and bottom.
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} help
 * @property {string[]} choices A rule that takes numbers has no choices.
 * @property {number[]} usual These are the default numbers. That of a choice is its position.
 * @property {boolean} isWhole
 * @property {boolean} mayGiveOne One number may then stand for both.
 * @property {string} needs This names the rule without which this one is an error, if any.
 */

/** @type {Rule[] | undefined} */
let table;

/** @returns {Rule[]} */
export function ruleTable() {
  table ??= tableFrom("rules_table").map(([name, help, choices, usual, whole, one, needs]) => ({
    name, help, choices: choices.split(" ").slice(0, -1), needs,
    usual: usual.trim().split(" ").map(Number), isWhole: whole !== "", mayGiveOne: one !== ""}));
  return table;
}

/**
 * @param {Rule} rule
 * @param {unknown} value
 * @returns {number[]}
 */
function numbersOf({name, choices, usual, isWhole, mayGiveOne}, value) {
  if (choices.length > 0) {
    return [choiceOf(value, name, choices)];
  }
  if (usual.length === 1 || (mayGiveOne && !isList(value))) {
    return usual.map(() => isWhole ? wholeOf(value, name, 1, LARGEST_INT) : realOf(value, name));
  }
  if (!isList(value) || value.length !== usual.length) {
    throw new GridpathError(`${name} must be ${usual.length} numbers, not ${shown(value)}`);
  }
  return Array.from(value, (number) => realOf(number, name));
}

/**
 * @param {number} address
 * @param {Record<string, unknown>} options
 * @param {import("./inputs.js").Size} size
 */
function setRules(address, options, size) {
  for (const [row, rule] of ruleTable().entries()) {
    const value = options[rule.name];
    if (value === undefined || value === null) {
      continue;
    }
    if (rule.needs && rule.needs !== rule.name && !options[rule.needs]) {
      throw new GridpathError(`the option ${rule.name} needs the option ${rule.needs}`);
    }
    if (rule.name === "links") {
      call("rules_set_links", address, linksOf(value, size));
    } else if (rule.name === "elevation") {
      const {cells, width, height} = heightsOf(value);
      call("rules_set_elevation", address, cells, width, height);
    } else {
      numbersOf(rule, value).forEach(
        (number, part) => call("rules_set", address, row, part, number));
    }
  }
}

/**
 * Calls `use` with the address of the rules that the options hold.
 * @template Result
 * @param {Rules} options
 * @param {string[]} otherNames The options may have these names besides those of the rules.
 * @param {import("./inputs.js").Size} size
 * @param {(address: number) => Result} use
 * @returns {Result}
 */
export function withRules(options, otherNames, size, use) {
  requireKnown(options, [...otherNames, ...ruleTable().map(({name}) => name)]);
  const rules = new Handle("rules", call("rules_new"));
  try {
    setRules(rules.address, options, size);
    return use(rules.address);
  } finally {
    rules.dispose();
  }
}
