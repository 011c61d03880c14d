import {ruleTable} from "../../package/rules.js";

/** @typedef {{width: number, height: number, costs: Float64Array}} CostGrid */
/** @typedef {import("../../package/index.js").Pathfinder} Pathfinder */

/**
 * This is the viewer's question, with the number of units if a crowd is wanted.
 * @typedef {object} Question
 * @property {number[][]} edits
 * @property {Record<string, string>} rules
 * @property {string[]} algorithms
 * @property {number[]} start
 * @property {number[][]} goals
 * @property {boolean} smooth
 * @property {boolean} field
 * @property {boolean} events
 * @property {boolean} layers
 * @property {?number} crowd
 */

/**
 * Tells the page what is being done.
 * @param {string} algorithm The name is "" for work that is no algorithm's.
 * @param {?number} fraction This is the share of an index that is built, or null in a search.
 */
export function reportProgress(algorithm, fraction = null) {
  postMessage({progress: {algorithm, fraction}});
}

/**
 * @param {Record<string, string>} typed These are the texts of the page's form.
 * @returns {import("../../package/index.js").Rules}
 */
function rulesOf(typed) {
  return Object.fromEntries(ruleTable().filter(({name}) => name in typed).map(({name, choices}) => {
    const text = typed[name];
    const numbers = text.split(",").map((part) => part.trim() === "" ? NaN : Number(part));
    const isWord = numbers.some(Number.isNaN) || (choices.length > 0 && !choices.includes(text));
    return [name, isWord ? text : numbers.length === 1 ? numbers[0] : numbers];
  }));
}

/** @type {(question: Question) => string} */
const keyOf = ({edits, rules}) => JSON.stringify([edits, rules]);

/** This holds the map and the rules that are on the page, and what is prepared for them. */
export class EditedMap {
  /**
   * @param {import("../../package/index.js").Gridpath} gridpath
   * @param {CostGrid} original
   * @param {Question} question
   */
  constructor(gridpath, original, question) {
    this.gridpath = gridpath;
    this.key = keyOf(question);
    this.rules = rulesOf(question.rules);
    this.grid = {...original, costs: original.costs.slice()};
    for (const [first, count, cost] of question.edits) {
      this.grid.costs.fill(cost, first, first + count);
    }
    /** @type {Map<string, Pathfinder>} */
    this.finders = new Map();
    /** @type {?{goals: string, field: import("../../package/index.js").Field}} */
    this.lastField = null;
    // A bad rule is the page's error, and not that of each algorithm.
    new gridpath.Pathfinder([[1]], {...this.rules, algorithm: "field"}).dispose();
  }

  /**
   * @param {Question} question
   * @returns {boolean}
   */
  isShownBy(question) {
    return keyOf(question) === this.key;
  }

  /**
   * @param {string} algorithm
   * @returns {Pathfinder}
   */
  finderFor(algorithm) {
    // The page cancels work that it has not asked for, and "field" also serves the other panels.
    const onProgress = algorithm === "field" ? undefined :
      (/** @type {number} */ fraction) => reportProgress(algorithm, fraction);
    const finder = this.finders.get(algorithm) ??
      new this.gridpath.Pathfinder(this.grid, {...this.rules, algorithm, onProgress});
    this.finders.set(algorithm, finder);
    return finder;
  }

  /**
   * @param {number[][]} goals
   * @returns {import("../../package/index.js").Field}
   */
  fieldTo(goals) {
    if (this.lastField?.goals !== String(goals)) {
      const field = this.finderFor("field").field({to: goals});
      this.lastField?.field.dispose();
      this.lastField = {goals: String(goals), field};
    }
    return this.lastField.field;
  }

  /** @param {string[]} algorithms What was prepared for any others is freed. */
  keepOnly(algorithms) {
    for (const [algorithm, finder] of this.finders) {
      if (!algorithms.includes(algorithm)) {
        finder.dispose();
        this.finders.delete(algorithm);
      }
    }
    if (!algorithms.includes("field")) {
      this.lastField?.field.dispose();
      this.lastField = null;
    }
  }

  /** @returns {?object} The result is the map with the cells that the radius closes, if any. */
  margins() {
    const {radius} = this.rules;
    if (!radius) {
      return null;
    }
    const {width, height, costs} = this.grid;
    const finder = new this.gridpath.Pathfinder(this.grid, {algorithm: "field", radius});
    const free = new Uint8Array(costs.length).map(
      (_, cell) => Number(finder.hasRoom([cell % width, Math.floor(cell / width)])));
    finder.dispose();
    return {width, height, free: free.buffer, costs: Float32Array.from(costs).buffer};
  }
}
