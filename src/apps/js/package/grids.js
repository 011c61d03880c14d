// This file turns users' maps, as rows or flat arrays, into the arrays that the engine reads.

import {outOfMemory} from "./engine.js";
import {GridpathError} from "./error.js";
import {isList, shown, wholeOf} from "./inputs.js";

/** @typedef {import("./inputs.js").Size} Size */
/** @typedef {ArrayLike<number | boolean>} Numbers */
/** @typedef {readonly Numbers[] | Size & {costs: Numbers}} CostMap 0 is a wall. */
/** @typedef {readonly Numbers[] | Size & {walls: Numbers}} WallMap 0 is a free cell. */
/** @typedef {readonly Numbers[] | Size & {heights: Numbers}} HeightMap NaN is a wall. */

/**
 * @template Cells
 * @typedef {Size & {cells: Cells}} Grid
 */

const LARGEST_SIDE = 16384;

/**
 * @param {any} map
 * @param {string} key This is the name of the array in a map that is given flat.
 * @returns {Size & {rows: Numbers[]}} A flat array is one long row.
 */
function rowsOf(map, key) {
  const isFlat = !isList(map) && isList(map?.[key]);
  if (!isFlat && !(Array.isArray(map) && map.length > 0 && isList(map[0]))) {
    throw new GridpathError(
      `${key} must be an array of rows, or {${key}, width, height}, not ${shown(map)}`);
  }
  const width = wholeOf(isFlat ? map.width : map[0].length, "the width", 1, LARGEST_SIDE);
  const height = wholeOf(isFlat ? map.height : map.length, "the height", 1, LARGEST_SIDE);
  if (isFlat && map[key].length !== width * height) {
    throw new GridpathError(
      `${width} by ${height} cells need ${width * height} ${key}, not ${map[key].length}`);
  }
  const ragged = isFlat ? -1 : map.findIndex(
    (/** @type {unknown} */ row) => !isList(row) || row.length !== width);
  if (ragged >= 0) {
    throw new GridpathError(isList(map[ragged]) ?
      `row ${ragged} has ${map[ragged].length} cells, but row 0 has ${width}` :
      `row ${ragged} must be an array, not ${shown(map[ragged])}`);
  }
  return {rows: isFlat ? [map[key]] : map, width, height};
}

/**
 * @template {Uint8Array | Float64Array} Cells
 * @param {unknown} map
 * @param {"costs" | "walls" | "heights"} key
 * @param {new (length: number) => Cells} Type
 * @returns {Grid<Cells>} Walls become the cost 0, and free cells the cost 1.
 */
function copyOf(map, key, Type) {
  const {rows, width, height} = rowsOf(map, key);
  /** @type {Cells} */
  let cells;
  try {
    cells = new Type(width * height);
  } catch {
    throw outOfMemory();
  }
  let next = 0;
  for (const row of rows) {
    for (let x = 0; x < row.length; ++x, ++next) {
      const value = row[x];
      const isNumber = typeof value === "number" && (key === "heights" || !Number.isNaN(value));
      if (!isNumber && typeof value !== "boolean") {
        throw new GridpathError(`the cell ${next % width},${Math.floor(next / width)} of the ` +
          `${key} must be a number, not ${shown(value)}`);
      }
      cells[next] = Number(key === "walls" ? !value : value);
    }
  }
  return {cells, width, height};
}

/**
 * @param {any} map
 * @returns {Grid<Uint8Array | Float32Array | Float64Array>}
 */
export function costsOf(map) {
  const cells = map?.costs;
  const isReal = cells instanceof Float32Array || cells instanceof Float64Array;
  if (cells instanceof Uint8Array || (isReal && !cells.includes(NaN))) {
    const {width, height} = rowsOf(map, "costs");
    return {cells, width, height};
  }
  return copyOf(map, "costs", Float64Array);
}

/**
 * @param {unknown} map
 * @returns {CostMap}
 */
export function costsOfWalls(map) {
  const {cells, width, height} = copyOf(map, "walls", Uint8Array);
  return {costs: cells, width, height};
}

/**
 * @param {unknown} map
 * @returns {Grid<Float64Array>}
 */
export function heightsOf(map) {
  return copyOf(map, "heights", Float64Array);
}

/**
 * @param {ReturnType<typeof costsOf>} grid
 * @returns {import("./engine.js").Argument[]} The engine's functions take a map in this form.
 */
export function asArguments({cells, width, height}) {
  return [cells, cells.BYTES_PER_ELEMENT, width, height];
}
