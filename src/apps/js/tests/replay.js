// Makes the calls that package_test.py lists in a file, and prints their results as JSON.

import {readFileSync} from "node:fs";
import {load} from "gridpath";

const gridpath = await load();
const {maps, calls} = JSON.parse(readFileSync(process.argv[2], "utf8"), (_, value) =>
  value?.bytes === undefined ? value : Buffer.from(value.bytes, "base64"));

let made, field;
const results = calls.map(([name, ...given]) => {
  if (name === "Pathfinder" || name === "Crowd" || name === "restore") {
    const old = made;
    made = name === "restore" ? gridpath.Crowd.restore(given[0] ?? old.save()) :
      new gridpath[name](maps[given[0]], given[1]);
    old?.dispose();
    return null;
  }
  if (name === "field") {
    field = given.length > 0 ? made.field(...given) : field;
    return [field.costs, field.directions, field.nearest];
  }
  return typeof made[name] === "function" ? made[name](...given) : made[name];
});
console.log(JSON.stringify(results, (_, value) => {
  if (value instanceof Uint8Array) {
    return Buffer.from(value).toString("base64");
  }
  return ArrayBuffer.isView(value) ? [...value] : value;
}));
