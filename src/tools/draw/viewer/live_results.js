/**
 * @param {{label: string, refusal: string}} search
 * @returns {PanelAnimation} A bare map, under the reason why an algorithm cannot run on it.
 */
function refusalAnimation({label, refusal}) {
  return {label, note: refusal, length: 0, legend: [], caption: () => "cannot run",
    describe: () => "", paint: () => {}};
}

/**
 * Keeps the panels in step with the page. One question is out at a time, and it is always the
 * latest, so a slow engine skips cells of a drag and never falls behind. Paths come first, and the
 * searches' events once the pointer has let go.
 */
class LiveResults {
  /**
   * @param {Viewer} viewer
   * @param {MapEditor} editor
   * @param {LiveData} data
   * @param {Transport} transport
   */
  constructor(viewer, editor, data, transport) {
    this.viewer = viewer;
    this.editor = editor;
    /** The server's commands use this file name for an edited map. */
    this.editedName = data.download;
    this.costsHeading = data.costs_heading;
    this.placeLines = data.place_lines;
    units.world = data.world;
    /** This is the file name of the last download. */
    this.savedName = "";
    this.settings = new Settings(data, () => this.update());
    this.engine = new Engine(transport);
    /** @type {?("paths" | "events")} */
    this.wanted = null;
    this.isAsking = false;
    this.isDragging = false;
    /** @type {?FieldLayer} */
    this.field = null;
    /** This identifies the question for which `field` and the viewer's `ground` were made. */
    this.layersKey = "";
  }

  /** @returns {Question} */
  get question() {
    const {rules, algorithms} = this.settings;
    const [start, ...goals] = this.viewer.marks.ends;
    return {edits: this.editor.runs(), rules, algorithms, start, goals,
      smooth: input("smooth").checked, field: input("field").checked};
  }

  /** @returns {string} Whatever is being prepared is of no use once this changes. */
  get mapKey() {
    return JSON.stringify([this.editor.version, this.settings.rules]);
  }

  async update() {
    this.wanted = "paths";
    if (this.isAsking) {
      return;
    }
    this.isAsking = true;
    element("panels").setAttribute("aria-busy", "true");
    while (this.wanted) {
      /** @type {boolean} */
      const events = this.wanted === "events";
      this.wanted = events || this.isDragging ? null : "events";
      await this.exchange(events).catch((error) => this.showFailure(error));
    }
    element("panels").removeAttribute("aria-busy");
    this.isAsking = false;
  }

  /** @param {boolean} events */
  async exchange(events) {
    const {question, mapKey} = this;
    const layersKey = JSON.stringify([mapKey, question.field && question.goals]);
    const layers = layersKey !== this.layersKey;
    const answer = await this.engine.ask({...question, events, layers}, ({algorithm}) =>
      mapKey === this.mapKey &&
      this.settings.asksFor(algorithm));
    if (!answer) {
      this.wanted = "paths";
      return;
    }
    if (layers) {
      const tables = answer.field?.layers;
      const {map} = this.viewer;
      this.field = tables ? await FieldLayer.load(tables, map) : null;
      this.viewer.ground = answer.ground ? await MapLayer.load(answer.ground, map) : null;
      this.layersKey = layersKey;
    }
    units.costsAreSeconds = (question.rules.walk ?? "none") !== "none";
    this.viewer.present(await this.animationsOf(answer));
    setNotice(element("problem"), "");
    // A command that takes one more line would shift the map under a drag.
    if (!this.isDragging) {
      const name = this.nameFor(question);
      showCommand(
        answer.needs_download ? answer.command.replaceAll(this.editedName, name) : answer.command,
        answer.needs_download && name !== this.savedName ? downloadNote(name) : "");
    }
  }

  /**
   * @param {Answer} answer
   * @returns {Promise<PanelAnimation[]>}
   */
  async animationsOf({searches, field, crowd}) {
    const run = searches.flatMap((search) => "refusal" in search ? [] : [search]);
    const race = await loadRace(run, this.viewer.map);
    const animations = searches.map(
      (search) => "refusal" in search ? refusalAnimation(search) : race[run.indexOf(search)]);
    if (field && this.field) {
      animations.push(new FieldAnimation(field, this.field));
    }
    if (crowd) {
      animations.push(
        "refusal" in crowd ? refusalAnimation(crowd) : new ReplayAnimation(crowd, this.viewer.map));
    }
    return animations;
  }

  /** @param {Error} error The error replaces the paths, which no longer match the page. */
  showFailure(error) {
    this.wanted = this.wanted === "paths" ? "paths" : null;
    this.viewer.ground = null;
    this.layersKey = "";
    this.viewer.present([]);
    showCommand("", "");
    setNotice(element("problem"), error.message);
  }

  /** Takes the slow algorithm out of the race, and has the engine cancel it. */
  cancel() {
    if (this.engine.progress) {
      this.settings.drop(this.engine.progress.algorithm);
      this.engine.lookNow();
    }
  }

  /**
   * @param {Question} question
   * @returns {string} Each state has its own, or the browser would rename all but the first.
   */
  nameFor({edits}) {
    const hash = [...JSON.stringify([document.title, edits])].reduce(
      (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0, 1);
    return this.editedName.replace(".", `-${hash.toString(36)}.`);
  }

  /** The page writes the file itself, so that no edit is lost when the server has stopped. */
  download() {
    this.savedName = this.nameFor(this.question);
    const cells = this.viewer.map.toCsv(this.costsHeading);
    saveFile(this.savedName, new Blob([this.placeLines, cells], {type: cells.type}));
    this.update();
  }
}
