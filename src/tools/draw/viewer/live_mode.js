const TOOLS = ["move", "wall", "terrain", "erase", "goals"];
/** A press within this many pixels of the start or a goal grabs it. */
const GRAB_REACH = 20;

/**
 * This is the mode of a page with an engine behind it. Its tools move the ends and paint the map.
 * @implements {Mode}
 */
class LiveMode {
  /**
   * @param {Viewer} viewer
   * @param {LiveData} data
   * @param {Transport} transport
   */
  constructor(viewer, data, transport) {
    this.viewer = viewer;
    this.editor = new MapEditor(viewer.map);
    this.results = new LiveResults(viewer, this.editor, data, transport);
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
    this.viewer.present([]);
    element("tools").hidden = element("download").hidden = false;
    element("keys").append(" · 1 to 5 tools · Z undo · Y redo");
    this.fitBrush();
    addEventListener("beforeunload", (event) => {
      if (this.hasUnsavedEdits) {
        event.preventDefault();
      }
    });
    this.takeTool("move");
    this.changed();
  }

  /** Makes the brush large enough to be seen when the whole map is in view. */
  fitBrush() {
    const {width, height} = this.viewer.map;
    input("brush-size").value = String(Math.ceil(Math.max(width, height) / 100));
  }

  /** @returns {boolean} */
  get hasUnsavedEdits() {
    return this.editor.edits.size > 0 && this.editor.version !== this.downloadedVersion;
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

  download() {
    this.results.download();
    this.downloadedVersion = this.editor.version;
  }

  /** @returns {boolean} */
  get isPainting() {
    return this.tool !== "move" && this.tool !== "goals";
  }

  /**
   * @param {number[]} pixel
   * @returns {?Gesture}
   */
  grab(pixel) {
    if (this.isPainting) {
      const cell = this.viewer.camera.cellAt(pixel);
      return cell && this.strokeFrom(cell);
    }
    const end = this.tool === "move" ? this.endNear(pixel) : null;
    return end === null ? null : this.dragOf(end);
  }

  /**
   * @param {number[]} pixel
   * @returns {?number} The place among the ends of the nearest, if that is within reach.
   */
  endNear(pixel) {
    const {camera, marks} = this.viewer;
    const gaps = marks.ends.map(
      (end) => distance(pixel, camera.toPixel(camera.plane.centreOf(end))));
    const least = Math.min(...gaps);
    return least <= Math.max(GRAB_REACH, 0.6 * camera.scale) ? gaps.lastIndexOf(least) : null;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isShifted With Shift, a click moves the start, or paints a line.
   * @param {boolean} isTap A tap moves no end, since it is a finger's only way to inspect a cell.
   */
  click(cell, isShifted, isTap = false) {
    if (this.tool === "goals") {
      this.toggleGoal(cell, isTap);
    } else if (this.isPainting || !isTap) {
      const from = isShifted ? this.lastPainted ?? cell : cell;
      const end = isShifted ? 0 : this.viewer.marks.ends.length - 1;
      const gesture = this.isPainting ? this.strokeFrom(from) : this.dragOf(end);
      gesture?.move(cell);
      gesture?.end();
    }
  }

  /**
   * Removes the goal at `cell` unless it is the only goal, or adds a goal if there is none there.
   * @param {Cell} cell
   * @param {boolean} isTap A finger may miss by more than a mouse.
   */
  toggleGoal(cell, isTap) {
    const {camera, marks: {ends}} = this.viewer;
    const slack = this.viewer.cursor ? 0 : isTap ? TAP_SLACK : CLICK_SLACK;
    const gaps = ends.map((end, place) => place === 0 ? Infinity : distance(end, cell));
    const least = Math.min(...gaps);
    if (least * camera.scale > slack) {
      ends.push(cell);
    } else if (ends.length > 2) {
      ends.splice(gaps.indexOf(least), 1);
    }
    this.changed();
  }

  /**
   * @param {number} end 0 for the start, and more for a goal.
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

  /** @returns {?BrushTip} The result is null if the form is invalid; the form then says why. */
  readBrushTip() {
    const [size, cost] = [input("brush-size"), input("brush-cost")];
    if (!size.reportValidity() || (this.tool === "terrain" && !cost.reportValidity())) {
      return null;
    }
    const fixedCost = {wall: Infinity, erase: 1}[this.tool];
    return {size: size.valueAsNumber, cost: fixedCost ?? cost.valueAsNumber,
      keepsWalls: this.tool === "terrain"};
  }

  /**
   * @param {Cell} first
   * @returns {?Gesture}
   */
  strokeFrom(first) {
    const {editor} = this;
    const tip = this.readBrushTip();
    if (!tip) {
      return null;
    }
    const move = (/** @type {Cell} */ cell) => {
      editor.paintLine(this.lastPainted ?? cell, cell, tip);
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
    if (cell && size > 0 && this.isPainting) {
      brush.outline(nibCorner(cell, size), size, themeColour("text"), "box");
    }
  }
}
