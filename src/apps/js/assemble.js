// Makes the package's folder and the playground from the compiled engine.
// Usage: node assemble.js ENGINE.wasm.gz VERSION FOLDER PLAYGROUND.html

import {copyFileSync, readFileSync, writeFileSync} from "node:fs";
import {createRequire} from "node:module";
import {join} from "node:path";
import {fileURLToPath} from "node:url";

/** @type {typeof import("esbuild")} Only `require` looks in the folders of NODE_PATH. */
const esbuild = createRequire(import.meta.url)("esbuild");
const [engine, version, folder, playground] = process.argv.slice(2);
const VIEWER = "../../tools/draw/viewer";
const FIRST_MAP = "rooms.map";

/** @type {(path: string) => string} */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
/** @type {(path: string) => string} */
const read = (path) => readFileSync(beside(path), "utf8");

/**
 * @param {string} entry
 * @param {"esm" | "iife"} format
 * @returns {Promise<string>} The result is one script, which has the engine inside.
 */
async function bundle(entry, format) {
  const packed = readFileSync(engine, "base64");
  const {outputFiles} = await esbuild.build({
    entryPoints: [beside(entry)], absWorkingDir: beside("."), bundle: true, format,
    target: "es2022", minifySyntax: true, minifyWhitespace: true, write: false,
    plugins: [{name: "engine", setup(build) {
      build.onResolve({filter: /\/wasm\.js$/}, () => ({path: "wasm.js", namespace: "engine"}));
      build.onLoad({filter: /./, namespace: "engine"}, () => ({contents: packed, loader: "text"}));
    }}],
  });
  return outputFiles[0].text;
}

async function writePackage() {
  const manifest = {...JSON.parse(read("package/package.json")), version};
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  writeFileSync(join(folder, "gridpath.js"), await bundle("package/index.js", "esm"));
  copyFileSync(beside("package/README.md"), join(folder, "README.md"));
}

async function writePlayground() {
  const shared = read(`${VIEWER}/scripts.txt`).trim().split(/\s+/);
  const own = ["map_files.js", "worker_transport.js", "playground_mode.js", "main.js"];
  const data = {name: FIRST_MAP, map: read(`../../../maps/${FIRST_MAP}`),
    worker: await bundle("playground/worker/main.js", "iife")};
  /** @type {Record<string, string>} */
  const parts = {
    title: FIRST_MAP,
    policy: "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:",
    style: read(`${VIEWER}/style.css`),
    data: JSON.stringify(data).replaceAll("<", "\\u003c"),
    script: [...shared.map((name) => `${VIEWER}/${name}`),
      ...own.map((name) => `playground/page/${name}`)].map(read).join(""),
  };
  writeFileSync(playground,
    read(`${VIEWER}/page.html`).replace(/\{(\w+)\}/g, (_, name) => parts[name]));
}

await writePackage();
await writePlayground();
