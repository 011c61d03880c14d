#!/usr/bin/env node
// Times the npm package beside the native command, on the same queries and with their turning
// points. It needs scripts/build-npm and a build of the command.
// Usage: scripts/measure-npm.js MAP.scen MAP.map

const {execFileSync} = require("node:child_process");
const {readFileSync} = require("node:fs");
const {join} = require("node:path");

const BUILD = join(__dirname, "..", "build");
const PASSES = 7;
/** @type {[string, 4 | 8][]} */
const CHOICES = [["astar", 8], ["jps", 8], ["jps-plus", 8], ["hub", 8], ["hub", 4]];

/** @type {(numbers: number[]) => number} */
const meanOf = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/**
 * @param {string[]} words
 * @returns {Record<"sx" | "sy" | "gx" | "gy" | "time_ns", number>[]}
 */
function nativeQueries(words) {
  const lines = execFileSync(join(BUILD, "gridpath"), ["bench", ...words, "--path=turns", "--quiet",
    `--repeat=${PASSES}`, "--reference=none", "--format=jsonl"], {maxBuffer: 2 ** 30});
  return String(lines).trim().split("\n").map((line) => JSON.parse(line))
    .filter(({type}) => type === "query");
}

async function main() {
  const [scenario, map] = process.argv.slice(2);
  const {Pathfinder} = await (await import(join(BUILD, "npm", "package", "gridpath.js"))).load();
  const walls = readFileSync(map, "utf8").trim().split(/\r?\n/).slice(4)
    .map((row) => [...row].map((letter) => !".GS".includes(letter)));
  for (const [algorithm, moves] of CHOICES) {
    const queries = nativeQueries([scenario, `--algorithm=${algorithm}`, `--moves=${moves}`,
      `--every=${algorithm === "astar" ? 20 : 1}`]);
    const finder = Pathfinder.fromWalls(walls, {algorithm, moves});
    const passes = Array.from({length: 3 * PASSES}, () => {
      const began = performance.now();
      for (const {sx, sy, gx, gy} of queries) {
        finder.find([sx, sy], [gx, gy], {path: "turns"});
      }
      return 1000 * (performance.now() - began) / queries.length;
    });
    finder.dispose();
    // The first passes give the compiler time to optimise.
    const ours = passes.slice(-PASSES).sort((one, other) => one - other)[PASSES >> 1];
    const native = meanOf(queries.map((query) => query.time_ns)) / 1000;
    console.log(`${algorithm} with ${moves} moves: ${ours.toFixed(2)} µs, native ` +
      `${native.toFixed(2)} µs, ${(ours / native).toFixed(2)} times as long`);
  }
}

main();
