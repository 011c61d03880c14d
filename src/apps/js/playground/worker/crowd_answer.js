// This file walks a crowd from round the start to the goals, and records it for the viewer.

import {wholeOf} from "../../package/inputs.js";
import {reportProgress} from "./edited_map.js";

/** @typedef {import("../../package/index.js").Crowd} Crowd */
/** @typedef {ReturnType<typeof newRecord>} UnitRecord */

const MOST_UNITS = 1000;
/** A run ends once it has recorded this many cells, at one for each unit and tick. */
const MOST_POSITIONS = 1_000_000;
/** This many steps of a route are recorded at a time. */
const PLAN_STEPS = 16;

/**
 * @param {number} unit
 * @param {number} size
 * @param {number[]} goal
 */
function newRecord(unit, size, goal) {
  return {
    name: `unit ${unit}`, size, status: "", reason: null, goals: [{tick: 0, every: 0, cell: goal}],
    path: /** @type {number[][]} */ ([]),
    states: /** @type {{tick: number, words: string}[]} */ ([]),
    plans: /** @type {{tick: number, cells: number[][]}[]} */ ([]),
  };
}

/**
 * Puts up to `count` units on the cells that are nearest to the start.
 * @param {Crowd} crowd
 * @param {import("./edited_map.js").EditedMap} map
 * @param {import("./edited_map.js").Question} question
 * @returns {UnitRecord[]}
 */
function addUnits(crowd, map, {start, goals, crowd: wanted}) {
  const count = wholeOf(wanted, "the number of units", 1, MOST_UNITS);
  const size = map.rules.unitSize ?? 1;
  const field = map.finderFor("field").field({to: [start]});
  const {costs} = field;
  field.dispose();
  const reached = new Int32Array(costs.length).map((_, cell) => cell)
    .filter((cell) => costs[cell] < Infinity).sort((one, other) => costs[one] - costs[other]);
  /** @type {UnitRecord[]} */
  const records = [];
  for (const cell of reached.subarray(0, 4 * count * size * size)) {
    const [x, y] = [cell % map.grid.width, Math.floor(cell / map.grid.width)];
    const corners = [[x, y], [x + size - 1, y], [x, y + size - 1], [x + size - 1, y + size - 1]];
    if (records.length < count && corners.every((corner) => crowd.unitAt(corner) === null)) {
      const goal = goals[records.length % goals.length];
      records.push(newRecord(crowd.add([x, y], {goal, gather: true}), size, goal));
    }
  }
  if (records.length === 0) {
    throw new Error("a unit has no room at the start");
  }
  return records;
}

/**
 * @param {Crowd} crowd
 * @param {UnitRecord[]} records
 * @param {number} tick
 */
function recordTick(crowd, records, tick) {
  records.forEach((record, unit) => {
    const {at, status} = crowd.state(unit);
    record.path.push(at);
    if (status !== record.status) {
      record.status = status;
      record.states.push({tick, words: status.replace("_", " ")});
    }
    const plan = record.plans.at(-1);
    const ahead = plan?.cells.slice(tick - plan.tick) ?? [];
    const isRunningOut = plan?.cells.length === PLAN_STEPS && ahead.length < PLAN_STEPS / 2;
    if (status === "underway" && (isRunningOut || String(ahead[0]) !== String(at))) {
      record.plans.push({tick, cells: crowd.route(unit).slice(0, PLAN_STEPS)});
    }
  });
}

/**
 * @param {import("./edited_map.js").EditedMap} map
 * @param {import("./edited_map.js").Question} question
 * @returns {object} The result is the viewer's `ReplayData`. During a drag it has only tick 0.
 */
export function crowdAnswer(map, question) {
  reportProgress("crowd");
  const crowd = new map.gridpath.Crowd(map.grid, map.rules);
  try {
    const units = addUnits(crowd, map, question);
    const lastTick = question.events ? MOST_POSITIONS / units.length : 0;
    let ticks = 0;
    recordTick(crowd, units, ticks);
    while (ticks < lastTick && crowd.step().busy) {
      recordTick(crowd, units, ++ticks);
    }
    return {planner: "crowd", ticks, reach: 1, units, doors: []};
  } finally {
    crowd.dispose();
  }
}
