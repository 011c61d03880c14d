const TOOLS = ["move", "wall", "terrain", "erase"];
/** How near to an end a press takes hold of it, in pixels. */
const GRAB_REACH = 20;

/**
 * A page with the engine behind it: the tools that move the ends and paint.
 * @implements {Mode}
 */
class LiveMode {
  /**
   * @param {Viewer} viewer
   * @param {LiveData} data
   */
  constructor(viewer, data) {
    this.viewer = viewer;
    this.editor = new MapEditor(viewer.map);
    this.results = new LiveResults(viewer, this.editor, data);
    this.tool = "move";
    /** @type {?Cell} Where a line that is drawn with Shift begins. */
    this.lastPainted = null;
    this.downloadedVersion = 0;
    /** @type {Action[]} */
    this.actions = [
      ...TOOLS.map((tool, place) =>
        ({keys: [String(place + 1)], button: `tool-${tool}`, run: () => this.takeTool(tool)})),
      {keys: ["z"], button: "undo", run: (isShifted) => this.retrace(isShifted)},
      {keys: ["y"], button: "redo", run: () => this.retrace(true)},
      {keys: ["escape"], button: "cancel", run: () => this.results.cancel()},
      {keys: [], button: "download", run: () => this.download()},
    ];
  }

  start() {
    element("tools").hidden = element("download").hidden = false;
    element("keys").append(" · 1 to 4 tools · Z undo · Y redo");
    // At first, a stroke that can be seen on the whole map.
    const {width, height} = this.viewer.map;
    input("brush-size").value = String(Math.ceil(Math.max(width, height) / 100));
    addEventListener("beforeunload", (event) => {
      if (this.editor.edits.size > 0 && this.editor.version !== this.downloadedVersion) {
        event.preventDefault();
      }
    });
    this.takeTool("move");
    this.changed();
  }

  /** @param {string} tool */
  takeTool(tool) {
    this.tool = tool;
    TOOLS.forEach(
      (name) => element(`tool-${name}`).setAttribute("aria-pressed", String(name === tool)));
  }

  /** @param {boolean} isDragging */
  changed(isDragging = false) {
    input("undo").disabled = this.editor.undos.length === 0;
    input("redo").disabled = this.editor.redos.length === 0;
    this.results.isDragging = isDragging;
    this.results.update();
  }

  /** @param {boolean} isRedo */
  retrace(isRedo) {
    this.editor.retrace(isRedo);
    this.changed();
  }

  async download() {
    const {version} = this.editor;
    if (await this.results.download()) {
      this.downloadedVersion = version;
    }
  }

  /**
   * @param {number[]} pixel
   * @returns {?Gesture}
   */
  grab(pixel) {
    const {camera, marks} = this.viewer;
    const cell = camera.cellAt(pixel);
    if (this.tool !== "move") {
      return cell && this.strokeFrom(cell);
    }
    const gaps = marks.ends.map(([x, y]) => distance(pixel, camera.toPixel([x + 0.5, y + 0.5])));
    const end = gaps[0] < gaps[1] ? 0 : 1;
    return gaps[end] <= Math.max(GRAB_REACH, 0.6 * camera.scale) ? this.dragOf(end) : null;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isShifted Moves the start and not the goal, or paints a line.
   */
  click(cell, isShifted) {
    const from = isShifted ? this.lastPainted ?? cell : cell;
    const gesture = this.tool === "move" ? this.dragOf(isShifted ? 0 : 1) : this.strokeFrom(from);
    gesture?.move(cell);
    gesture?.end();
  }

  /**
   * @param {number} end 0 for the start, and 1 for the goal.
   * @returns {Gesture}
   */
  dragOf(end) {
    const {ends} = this.viewer.marks;
    const origin = ends[end];
    return {
      move: (cell) => {
        if (distance(cell, ends[end]) > 0) {
          ends[end] = cell;
          this.changed(true);
        }
      },
      end: () => this.changed(),
      abort: () => {
        ends[end] = origin;
        this.changed();
      },
    };
  }

  /** @returns {?{size: number, cost: number}} Nothing if the form is wrong, which then says why. */
  readNib() {
    const [size, cost] = [input("brush-size"), input("brush-cost")];
    if (!size.reportValidity() || (this.tool === "terrain" && !cost.reportValidity())) {
      return null;
    }
    const fixedCost = {wall: Infinity, erase: 1}[this.tool];
    return {size: size.valueAsNumber, cost: fixedCost ?? cost.valueAsNumber};
  }

  /**
   * @param {Cell} first
   * @returns {?Gesture}
   */
  strokeFrom(first) {
    const {editor} = this;
    const nib = this.readNib();
    if (!nib) {
      return null;
    }
    const move = (/** @type {Cell} */ cell) => {
      editor.paintLine(this.lastPainted ?? cell, cell, nib);
      this.lastPainted = cell;
      this.changed(true);
    };
    this.lastPainted = null;
    move(first);
    return {
      move,
      end: () => {
        editor.endStroke();
        this.changed();
      },
      abort: () => {
        editor.abortStroke();
        this.changed();
      },
    };
  }

  /** @param {Brush} brush */
  paint(brush) {
    const cell = this.viewer.pointedCell;
    const size = input("brush-size").valueAsNumber;
    if (cell && size > 0 && this.tool !== "move") {
      brush.outline(nibCorner(cell, size), size, themeColour("text"), "box");
    }
  }
}
