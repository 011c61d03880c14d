// This file reads Moving AI maps and CSV grids, and writes the former. What it takes, it reads as
// the command does. It refuses the rest, which `gridpath convert` can turn into a plain CSV file.

/** @typedef {{width: number, height: number, costs: Float64Array}} CostGrid A wall is infinite. */
/** @typedef {{number: number, text: string}} Line */

const MOST_CELLS = 4096 * 4096;
const LARGEST_SIDE = 16384;
const COSTS_HEADING = "# gridpath: cells=costs";
/** A row that begins with an error such as #DIV/0! is no comment. */
const SPREADSHEET_ERROR = /^\s*"?#(N\/A|[A-Z/0]+[!?])/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

/**
 * @param {Line} line
 * @param {string} cause
 * @returns {Error}
 */
function errorIn(line, cause) {
  return new Error(`line ${line.number}: ${cause}`);
}

/**
 * @param {Line[]} lines
 * @param {(line: Line) => ArrayLike<string>} cellsOf
 * @param {(cell: string) => number} costOf This throws for a cell that it cannot read.
 * @returns {CostGrid}
 */
function gridOf(lines, cellsOf, costOf) {
  const [width, height] = [lines.length > 0 ? cellsOf(lines[0]).length : 0, lines.length];
  if (width === 0 || width * height > MOST_CELLS || Math.max(width, height) > LARGEST_SIDE) {
    throw new Error(width === 0 ? "the file has no cells" : `the map is ${width} by ${height}, ` +
      `and may have up to ${figure(MOST_CELLS)} cells and ${figure(LARGEST_SIDE)} on a side`);
  }
  const costs = new Float64Array(width * height);
  lines.forEach((line, y) => {
    const cells = cellsOf(line);
    if (cells.length !== width) {
      throw errorIn(line, `this row has ${cells.length} cells, but the first has ${width}`);
    }
    try {
      costs.set(Array.from(cells, costOf), y * width);
    } catch (error) {
      throw errorIn(line, /** @type {Error} */ (error).message);
    }
  });
  return {width, height, costs};
}

/**
 * @param {Line[]} lines
 * @returns {CostGrid}
 */
function readMovingAi(lines) {
  const first = lines.findIndex(({text}) => /^map$/i.test(text.trim())) + 1;
  const header = Object.fromEntries(
    lines.slice(0, first).map(({text}) => text.trim().toLowerCase().split(/\s+/)));
  if ((header.type ?? "octile") !== "octile" || !header.width || !header.height) {
    throw new Error("a .map file begins with the lines type octile, height N, width N and map");
  }
  const grid = gridOf(lines.slice(first), ({text}) => text.trim(), (letter) => {
    if (!/[.gs@otw]/i.test(letter)) {
      throw new Error(`"${letter}" is neither free (. G S) nor a wall (@ O T W)`);
    }
    return /[.gs]/i.test(letter) ? 1 : Infinity;
  });
  if (grid.width !== Number(header.width) || grid.height !== Number(header.height)) {
    throw new Error(`the map is ${grid.width} by ${grid.height}, but its header says ` +
      `${header.width} by ${header.height}`);
  }
  return grid;
}

/**
 * @param {string} cell
 * @param {boolean} mayHaveComma In a file with semicolons, a comma may mark the decimals.
 * @returns {number}
 */
function csvNumberOf(cell, mayHaveComma) {
  const word = cell.toLowerCase();
  if (mayHaveComma && /^[1-9]\d{0,2}\.\d{3}$/.test(word)) {
    throw new Error(`the point in ${cell} could mark decimals or thousands`);
  }
  const digits = mayHaveComma ? word.replace(",", ".") : word;
  const named = new Map([["true", 1], ["false", 0], ["inf", Infinity]]).get(word);
  if (named === undefined && !DECIMAL.test(digits)) {
    const cause = cell === "" ? "a cell is empty" : `"${cell.slice(0, 20)}" is not a number`;
    throw new Error(`${cause}; gridpath convert reads more kinds of table`);
  }
  return named ?? Number(digits);
}

/**
 * @param {number} number
 * @param {boolean} areCosts
 * @returns {number}
 */
function csvCostOf(number, areCosts) {
  if (!areCosts && number !== 0 && number !== 1) {
    throw new Error(`${number} is neither 0, which is free, nor 1, which is a wall; ` +
      "if the numbers are costs, say so under \"CSV cells\" and open the file again");
  }
  if (areCosts && number > 0 && number < Infinity && (number < 1e-9 || number > 1e9)) {
    throw new Error(`a cost lies between 1e-9 and 1e9, not ${number}`);
  }
  const isWall = areCosts ? number <= 0 : number === 1;
  return isWall ? Infinity : areCosts ? number : 1;
}

/**
 * Throws if the first row or column counts 0, 1, 2..., since it may then be a header.
 * @param {CostGrid} grid
 */
function refuseHeader({width, height, costs}) {
  for (const [count, stride] of width > 1 && height > 1 ? [[width, 1], [height, width]] : []) {
    const cells = Array.from({length: count}, (_, place) => costs[place * stride]);
    if (count >= 3 && cells.every((cost, place) => cost === (place || Infinity))) {
      throw new Error("the first row or column counts 0, 1, 2..., and could be a header; " +
        `remove it, or begin the file with the line ${COSTS_HEADING}`);
    }
  }
}

/**
 * @param {Line[]} lines
 * @param {boolean} areCosts This holds unless the file itself says what its numbers are.
 * @returns {CostGrid}
 */
function readCsv(lines, areCosts) {
  const first = lines.findIndex(
    ({text}) => !/^\s*"?(#|sep=)/i.test(text) || SPREADSHEET_ERROR.test(text));
  const heading = lines.slice(0, first).map(({text}) => text).join("\n");
  const reading = /# gridpath: cells=(costs|walls)/.exec(heading)?.[1];
  const last = lines.reduce((found, {text}, place) => /[^\s,;]/.test(text) ? place : found, -1);
  const rows = lines.slice(first, first < 0 ? 0 : last + 1);
  const sample = rows[0]?.text.trim() ?? "";
  const separator = /^sep=(.)/im.exec(heading)?.[1] ??
    [";", ",", "\t"].find((each) => sample.includes(each)) ?? /\s+/;
  const split = (/** @type {Line} */ {text}) =>
    text.trim().split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1").trim());
  // Some programs end every row with the separator, and Tiled every row but the last.
  const isEnded = (/** @type {Line} */ row) => row.text.trim().endsWith(String(separator));
  const areEnded = rows.slice(0, -1).every(isEnded);
  const grid = gridOf(rows, (row) => split(row).slice(0, areEnded && isEnded(row) ? -1 : undefined),
    (cell) => csvCostOf(csvNumberOf(cell, separator === ";"),
      reading ? reading === "costs" : areCosts));
  if (areCosts && !reading) {
    refuseHeader(grid);
  }
  return grid;
}

/**
 * @param {string} name The extension says which format the file has.
 * @param {string} text
 * @param {boolean} areCosts If this is false, a CSV file has 0 for a free cell and 1 for a wall.
 * @returns {CostGrid}
 */
function readMapFile(name, text, areCosts) {
  const lines = text.split(/\r\n?|\n/).map((line, place) => ({number: place + 1, text: line}))
    .filter((line) => line.text.trim() !== "");
  if (/\.map$/i.test(name)) {
    return readMovingAi(lines);
  }
  if (/\.[ct]sv$/i.test(name)) {
    return readCsv(lines, areCosts);
  }
  throw new Error("the playground opens .map, .csv and .tsv files; gridpath convert makes those");
}

/**
 * @param {MapLayer} map
 * @returns {Blob}
 */
function toMovingAi(map) {
  if (map.costRange().some((cost) => cost !== 1)) {
    throw new Error("a .map file cannot hold terrain costs; save this map as CSV");
  }
  const rows = Array.from({length: map.height}, (_, y) => Array.from(
    map.free.subarray(y * map.width, (y + 1) * map.width),
    (isFree) => isFree ? "." : "@").join(""));
  return new Blob([`type octile\nheight ${map.height}\nwidth ${map.width}\nmap\n`,
    rows.join("\n"), "\n"], {type: "text/plain"});
}
