const PLAYGROUND_SETTINGS = `
<fieldset>
  <legend>Crowd and files</legend>
  <label><input id="crowd" type="checkbox" autocomplete="off"> Show a crowd</label>
  <div class="pairs">
    <label>units <input id="crowd-size" type="number" min="1" max="1000" value="40"></label>
    <label>CSV cells
      <select id="csv-cells"><option>walls</option><option>costs</option></select>
    </label>
  </div>
</fieldset>`;
const FILE_BUTTONS = `
<div role="group" aria-label="Files">
  <input id="map-file" type="file" accept=".map,.csv,.tsv" hidden>
  <button id="open" title="Open a .map or CSV file, or drop one on the page">Open</button>
  <button id="save-map" title="Save as a Moving AI map">Save .map</button>
  <button id="save-csv">Save CSV</button>
</div>`;

/**
 * @param {CostGrid} grid
 * @returns {Pick<PageData, "map" | "plane">}
 */
function pageDataOf({width, height, costs}) {
  const free = new Uint8Array(costs.length).map((_, cell) => Number(costs[cell] < Infinity));
  const hasCosts = costs.some((cost) => cost !== 1 && cost < Infinity);
  return {
    map: {width, height, free: free.buffer, costs: hasCosts ? costs.slice().buffer : null},
    plane: {size: [width, height], first: [0.5, 0.5], pitch: [1, 1], shifts: [[0, 0], [0, 0]],
      corners: [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]], period: [0, 0],
      lists_cells: false},
  };
}

/** This is the live viewer's mode, with a crowd and with maps that are opened in the page. */
class PlaygroundMode extends LiveMode {
  /**
   * @param {Viewer} viewer
   * @param {LiveData} data
   * @param {WorkerTransport} transport
   */
  constructor(viewer, data, transport) {
    const crowd = () => input("crowd").checked ? input("crowd-size").valueAsNumber : null;
    super(viewer, data, (path, body) => transport.send(path, {...body, crowd: crowd()}));
    this.transport = transport;
    element("rules").insertAdjacentHTML("beforebegin", PLAYGROUND_SETTINGS);
    element("tools").insertAdjacentHTML("beforebegin", FILE_BUTTONS);
    this.actions.push(
      {keys: [], button: "open", run: () => element("map-file").click()},
      {keys: [], button: "save-map", run: () => this.report(async () => this.saveAsMovingAi())},
      {keys: [], button: "save-csv", run: () => this.download()});
  }

  start() {
    super.start();
    element("download").hidden = true;
    element("copy").title = "Copy the JavaScript (C)";
    for (const id of ["crowd", "crowd-size"]) {
      element(id).addEventListener("change", () => this.showCrowd());
    }
    element("map-file").addEventListener("change", () => this.openFirst(input("map-file").files));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.openFirst(event.dataTransfer?.files);
    });
  }

  async showCrowd() {
    await this.results.update();
    if (input("crowd").checked && !this.results.isAsking) {
      this.viewer.player.toggle();
    }
  }

  /** @param {() => Promise<void>} work If this fails, the page says why and stays as it was. */
  report(work) {
    work().catch((error) => setNotice(element("problem"), error.message));
  }

  /** @param {?FileList} [files] */
  openFirst(files) {
    const file = files?.[0];
    input("map-file").value = "";
    if (file && (!this.hasUnsavedEdits || confirm("Open this map, and drop your edits?"))) {
      this.report(() => this.open(file).catch(
        (error) => Promise.reject(new Error(`${file.name}: ${error.message}`))));
    }
  }

  /** @param {File} file */
  async open(file) {
    if (file.size > 24 * MOST_CELLS) {
      throw new Error(`the file is too large for a map of up to ${figure(MOST_CELLS)} cells`);
    }
    const grid = readMapFile(file.name, await file.text(), input("csv-cells").value === "costs");
    const data = pageDataOf(grid);
    const {viewer, results} = this;
    viewer.map = await MapLayer.load(data.map);
    viewer.ground = null;
    viewer.marks.ends = [[0, 0], [0, 0]];
    viewer.camera.plane = new Plane(viewer.map, data.plane);
    viewer.camera.fit();
    viewer.present([]);
    this.editor = results.editor = new MapEditor(viewer.map);
    this.lastPainted = viewer.cursor = null;
    this.downloadedVersion = 0;
    results.layersKey = "";
    this.fitBrush();
    this.transport.useMap(grid);
    viewer.marks.ends = await this.transport.request("ends") ?? viewer.marks.ends;
    document.title = `${file.name} · gridpath`;
    document.getElementsByTagName("h1")[0].textContent = file.name;
    this.changed();
  }

  saveAsMovingAi() {
    const {results} = this;
    saveFile(results.nameFor(results.question).replace(/csv$/, "map"), toMovingAi(this.viewer.map));
    this.downloadedVersion = this.editor.version;
  }
}
