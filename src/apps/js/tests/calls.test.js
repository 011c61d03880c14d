// Tests what only JavaScript has: its inputs, its errors and its memory.

import assert from "node:assert/strict";
import {test} from "node:test";
import {setTimeout as pause} from "node:timers/promises";
import {Worker} from "node:worker_threads";
import {GridpathError, load} from "gridpath";

const {Pathfinder, Crowd, algorithms, memoryBytes} = await load();
const RING = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]];
const open = (side) => ({costs: new Uint8Array(side * side).fill(1), width: side, height: side});

function assertRefused(call, words, kind = "bad_input") {
  assert.throws(call, (error) => {
    assert.ok(error instanceof GridpathError, String(error));
    assert.match(error.message, words);
    assert.equal(error.kind, kind);
    return true;
  });
  const finder = Pathfinder.fromWalls(RING, {moves: 4});
  assert.equal(finder.find([0, 1], [3, 1]).cost, 5);
  finder.dispose();
}

test("a map gives the same path in every form", () => {
  const costs = RING.map((row) => row.map((wall) => 1 - wall));
  const flat = (Type) => ({costs: Type.from(costs.flat()), width: 4, height: 3});
  const shifted = new Float32Array([9, ...costs.flat()]).subarray(1);
  const finders = [
    ...[costs, costs.map((row) => row.map(Boolean)), costs.map((row) => Int8Array.from(row)),
      ...[Array, Uint8Array, Uint8ClampedArray, Int16Array, Float32Array, Float64Array].map(flat),
      {costs: shifted, width: 4, height: 3}].map((map) => new Pathfinder(map)),
    ...[RING, {walls: RING.flat().map((tile) => -256 * tile), width: 4, height: 3}].map(
      (map) => Pathfinder.fromWalls(map))];
  for (const finder of finders) {
    assert.deepEqual(finder.find({x: 0, y: 0}, Int32Array.of(3, 1)).path,
      [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1]]);
  }
});

test("a path comes as cells, as turns or in the plane, and is plain data", () => {
  const finder = Pathfinder.fromWalls(RING);
  const find = (path) => finder.find([0, 0], [3, 1], {path});
  assert.deepEqual(find("turns").path, [[0, 0], [3, 0], [3, 1]]);
  assert.deepEqual(find("plane").path, [[0.5, 0.5], [3.5, 0.5], [3.5, 1.5]]);
  assert.deepEqual(structuredClone(find("cells")), find(undefined));
  const blocked = finder.find([0, 0], [1, 1], {explain: true});
  assert.deepEqual([blocked.status, blocked.cost, blocked.path], ["goal_blocked", Infinity, []]);
  assert.match(blocked.reason, /1,1/);
});

test("bad input throws an error that names it, and the module goes on", () => {
  const finder = Pathfinder.fromWalls(RING, {algorithm: "jps"});
  const nan = {costs: Float32Array.of(1, NaN), width: 2, height: 1};
  for (const [call, words, kind] of [
    [() => new Pathfinder([[1, 1], [1]]), /row 1 has 1 cells, but row 0 has 2/],
    [() => new Pathfinder([[1], null]), /row 1 must be an array/],
    [() => new Pathfinder([]), /array of rows/],
    [() => new Pathfinder([[1, NaN]]), /cell 1,0 .* not NaN/],
    [() => Pathfinder.fromWalls([[0, NaN]]), /cell 1,0 .* not NaN/],
    [() => Pathfinder.fromWalls([[0, "0"]]), /cell 1,0 .* not "0"/],
    [() => new Pathfinder(nan), /1,0/],
    [() => new Pathfinder({...nan, height: 2}), /need 4 costs, not 2/],
    [() => new Pathfinder(open(2), {unit_size: 2}), /unknown option "unit_size".* unitSize/],
    [() => new Pathfinder(open(2), {moves: 6}), /one of 4, 8/],
    [() => new Pathfinder(open(2), {radius: NaN}), /radius must be a number/],
    [() => new Pathfinder(open(2), {climb: [1, 1]}), /needs the option elevation/],
    [() => new Pathfinder(open(2), {algorithm: "jsp"}), /jsp/],
    [() => new Pathfinder(open(2), {algorithm: "jps", turnCost: 1}), /turnCost/, "unsupported"],
    [() => new Pathfinder(open(2), {algorithm: "hub", index: new Uint8Array(99)}), /index/,
      "bad_index"],
    [() => finder.find([0, 0], [4, 0]), /goal 4,0 is outside the map/, "outside_map"],
    [() => finder.find([0, 3], [0, 0]), /a point is \[x, y\]/, "outside_map"],
    [() => finder.find([0, 0], [2 ** 32, 0]), /outside/, "outside_map"],
    [() => finder.find([0.5, 0], [0, 0]), /whole numbers, not \[0.5, 0\]/],
    [() => finder.find([NaN, 0], [0, 0]), /NaN/],
    [() => finder.find([0, 0]), /the goal must be/],
    [() => finder.find(0, 0, 3, 0), /the start must be/],
    [() => finder.find({row: 0, col: 0}, [0, 0]), /not \{row, col\}/],
    [() => finder.findNearest([0, 0], [3, 0]), /list of points/],
    [() => finder.setCost([0, 0], NaN), /not NaN/],
    [() => finder.fill([2, 0], 2 ** 31 - 1, 1, 0), /room for 2x3 cells/, "outside_map"],
    [() => finder.newSearch().advance(1), /start/],
    [() => Crowd.fromWalls(RING).step(5000), /object with any of budget/],
    [() => Crowd.fromWalls(RING).state(3), /unit/],
    [() => Crowd.restore(Uint8Array.of(1, 2, 3)), /crowd/],
  ]) {
    assertRefused(call, words, kind);
  }
  assert.equal(finder.find([0, 0], [3, 0]).cost, 3);
  finder.setCost([1, 0], "wall");
  assert.equal(finder.find([0, 0], [3, 0]).cost, 7);
});

test("a call after dispose throws, and what came from a finder outlives it", () => {
  const finder = Pathfinder.fromWalls(RING);
  const [search, field] = [finder.newSearch(), finder.field({to: [[0, 0]]})];
  const crowd = new Crowd(RING);
  finder.find([0, 0], [3, 0]);
  finder.dispose();
  assert.deepEqual([search.find([0, 0], [3, 0]).cost, field.costs[3]], [3, 3]);
  [finder, search, field, crowd].forEach((each) => each.dispose());
  for (const call of [() => finder.find([0, 0], [3, 0]), () => finder.setCost([0, 0], 0),
    () => search.advance(1), () => field.costs, () => crowd.step(), () => crowd.units]) {
    assertRefused(call, /has been disposed of/);
  }
});

test("slices give the path of a whole search, beside other searches", () => {
  const finder = new Pathfinder(open(40), {algorithm: "dijkstra"});
  const search = finder.newSearch();
  search.start([0, 0], [39, 20]);
  let [found, calls] = [null, 0];
  do {
    found = search.advance(50);
    calls += finder.find([1, 1], [2, 2]).path.length / 2;
  } while (found.status === "searching");
  assert.ok(calls > 10);
  assert.deepEqual(found, finder.find([0, 0], [39, 20]));
  search.start([0, 0], [39, 20], {partial: true});
  search.advance(50);
  assert.equal(search.stop().status, "partial");
});

test("callbacks hear of the work, may cancel it, and cannot break the engine", () => {
  const finder = new Pathfinder(open(30), {algorithm: "astar"});
  const find = (onExpand) => finder.find([0, 0], [9, 4], {onExpand});
  let count = 0;
  assert.equal(find(() => ++count).expanded, count);
  assert.throws(() => find(() => assert.fail("mine")), /mine/);
  assertRefused(() => find(() => finder.dispose()), /callback/);
  assertRefused(() => new Pathfinder(open(30), {algorithm: "cpd", onProgress: () => false}),
    /cancelled/, "cancelled");
  assert.equal(find(undefined).status, "found");
});

test("it works in a worker", async () => {
  const worker = new Worker(`import("gridpath").then(({load}) => load()).then(({algorithms}) =>
    require("node:worker_threads").parentPort.postMessage(algorithms))`, {eval: true});
  assert.deepEqual(await new Promise((done) => worker.once("message", done)), algorithms);
});

test("a million queries, 10,000 finders and 10,000 errors leave the memory level", () => {
  const finder = new Pathfinder(open(64), {algorithm: "jps"});
  const work = (scale) => {
    for (let query = 0; query < 100 * scale; ++query) {
      finder.find([query % 64, 0], [63, query % 61], {path: "turns"});
    }
    for (let count = 0; count < scale; ++count) {
      const other = new Pathfinder(open(32), {algorithm: ["jps", "astar", "overlay"][count % 3]});
      other.findNearest([0, 0], [[31, 5]], {via: [[7, 7]]});
      assert.throws(() => other.setCost([0, 0], 1e99));
      other.dispose();
    }
  };
  work(100);
  const before = memoryBytes();
  work(10_000);
  assert.equal(memoryBytes(), before);
});

test("the collector frees what is not disposed of", async () => {
  const before = memoryBytes();
  for (let round = 0; round < 40; ++round) {
    new Pathfinder(open(1000), {algorithm: "astar"}).find([0, 0], [1, 1]);
    globalThis.gc();
    await pause(1);
  }
  assert.ok(memoryBytes() - before < 100e6, "each of the 40 finders takes over 8 MB");
});

test("running out of memory throws, and the module goes on", () => {
  const finder = new Pathfinder(open(2000), {algorithm: "astar"});
  const fields = [];
  assert.throws(() => {
    while (fields.length < 200) {
      fields.push(finder.field({to: [[0, 0]], maxCost: 1}));
    }
  }, {kind: "out_of_memory", message: /out of memory/});
  assert.throws(() => new Pathfinder(open(9000)), {kind: "out_of_memory"});
  fields.forEach((field) => field.dispose());
  assert.equal(finder.find([0, 0], [1999, 0]).cost, 1999);
});
