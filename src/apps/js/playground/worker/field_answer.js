import {reportProgress} from "./edited_map.js";

/**
 * @param {import("./edited_map.js").EditedMap} map
 * @param {import("./edited_map.js").Question} question
 * @returns {object} The result is the viewer's `FieldData`.
 */
export function fieldAnswer(map, {start, goals, layers}) {
  reportProgress("");
  const field = map.fieldTo(goals);
  const {costs} = field;
  const cost = field.cost(start);
  const stepsOf = (/** @type {Int16Array} */ directions) => new Int32Array(costs.length).map(
    (_, cell) => directions[2 * cell + 1] * map.grid.width + directions[2 * cell]);
  return {
    reached: costs.reduce((count, each) => count + Number(each < Infinity), 0),
    cost: cost < Infinity ? cost : null,
    path: field.path(start),
    note: cost < Infinity ? "" : "no path leads from the start to a goal",
    layers: layers &&
      {costs: new Float32Array(costs).buffer, steps: stepsOf(field.directions).buffer},
  };
}

/**
 * @param {import("../../package/index.js").Gridpath} gridpath
 * @param {import("./edited_map.js").CostGrid} grid
 * @returns {number[][]} The result is a start and a goal far apart, in the region at the middle.
 */
export function firstEnds({Pathfinder}, grid) {
  const {width, height} = grid;
  const finder = new Pathfinder(grid, {algorithm: "field"});
  const farthestFrom = (/** @type {number[]} */ source) => {
    const field = finder.field({from: [source]});
    const {costs} = field;
    field.dispose();
    const farthest = costs.reduce((best, cost, cell) =>
      cost < Infinity && cost > costs[best] ? cell : best, source[1] * width + source[0]);
    return [farthest % width, Math.floor(farthest / width)];
  };
  const goal = farthestFrom(finder.nearestFree([width >> 1, height >> 1]) ?? [0, 0]);
  const start = farthestFrom(goal);
  finder.dispose();
  return [start, goal];
}
