async function main() {
  /** @type {{name: string, map: string, worker: string}} */
  const {name, map, worker} = JSON.parse(element("data").textContent ?? "");
  const grid = readMapFile(name, map, false);
  const transport = new WorkerTransport(worker, grid);
  /** @type {LiveData} */
  const live = {...await transport.request("menus"), chosen: ["astar", "jps"],
    download: "map.csv", costs_heading: COSTS_HEADING, place_lines: "", world: null};
  const noLayers = {heights: null, relief: null, fences: null, arrows: null, portals: null};
  const ends = await transport.request("ends");
  await startPage({title: name, ...pageDataOf(grid), rule_layers: noLayers, ends, live},
    async (viewer) => {
      const mode = new PlaygroundMode(viewer, live, transport);
      mode.start();
      return mode;
    });
}

main().catch((error) =>
  setNotice(element("problem"), `The engine did not start: ${error.message}`));
