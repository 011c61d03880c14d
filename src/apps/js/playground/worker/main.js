// This worker answers the viewer's questions, as the server of gridpath view does. The types of
// the questions and the answers are in the viewer's engine.js and data.js.

import {load} from "../../package/index.js";
import {ruleTable} from "../../package/rules.js";
import {crowdAnswer} from "./crowd_answer.js";
import {EditedMap} from "./edited_map.js";
import {fieldAnswer, firstEnds} from "./field_answer.js";
import {searchAnswer} from "./search_answer.js";

/** @typedef {import("./edited_map.js").Question} Question */
/** @typedef {import("../../package/index.js").Gridpath} Gridpath */

const MOST_RACED = 9;

/** @type {import("./edited_map.js").CostGrid} This is the map as it was opened. */
let grid;
/** @type {?EditedMap} */
let map = null;

/**
 * @param {Gridpath} gridpath
 * @returns {object} The result lists the algorithms, and the rules that need no file.
 */
function menus({algorithms}) {
  const rules = ruleTable().filter(({needs}) => !needs).map(({name, help, choices, usual}) => {
    const text = choices[usual[0]] ?? usual.join();
    return {name, help, choices, usual: text, value: text};
  });
  return {algorithms: algorithms.map(({name, summary}) => ({name, help: summary})), rules};
}

/**
 * @param {string} label
 * @param {() => object} run
 * @returns {object} The result is what `run` returns, or else why it failed.
 */
function orRefusal(label, run) {
  try {
    return run();
  } catch (error) {
    return {label, refusal: /** @type {Error} */ (error).message};
  }
}

/**
 * @param {Question} question
 * @param {EditedMap} shown
 * @returns {string} The result is JavaScript that finds the first algorithm's path.
 */
function codeFor({algorithms: [algorithm], start, goals, smooth}, {rules}) {
  const query = [start, goals.length > 1 ? goals : goals[0], ...smooth ? [{smooth}] : []];
  return `new Pathfinder(costs, ${JSON.stringify({algorithm, ...rules})})` +
    `.${goals.length > 1 ? "findNearest" : "find"}(${query.map((part) => JSON.stringify(part))})`;
}

/**
 * @param {Gridpath} gridpath
 * @param {Question} question
 * @returns {object}
 */
function answer(gridpath, question) {
  if (question.algorithms.length > MOST_RACED) {
    throw new Error(`the viewer races up to ${MOST_RACED} algorithms`);
  }
  if (!map?.isShownBy(question)) {
    map?.keepOnly([]);
    map = null;
    map = new EditedMap(gridpath, grid, question);
  }
  const shown = map;
  shown.keepOnly([...question.algorithms, "field"]);
  return {
    searches: question.algorithms.map(
      (algorithm) => orRefusal(algorithm, () => searchAnswer(shown, algorithm, question))),
    field: question.field && fieldAnswer(shown, question),
    crowd: question.crowd !== null && orRefusal("crowd", () => crowdAnswer(shown, question)),
    ground: question.layers ? shown.margins() : null,
    command: codeFor(question, shown),
    needs_download: false,
  };
}

/** @type {Record<string, (gridpath: Gridpath, question: Question) => unknown>} */
const jobs = {answer, menus, ends: (gridpath) => firstEnds(gridpath, grid)};

onmessage = async ({data}) => {
  if (data.grid) {
    grid = data.grid;
    return;
  }
  try {
    postMessage({reply: jobs[data.job](await load(), data.question)});
  } catch (error) {
    postMessage({error: /** @type {Error} */ (error).message});
  }
};
