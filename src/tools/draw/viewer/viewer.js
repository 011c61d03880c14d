/** This holds the state of the page: its map, camera, player and panels. */
class Viewer {
  /**
   * @param {PageData} content
   * @param {MapLayer} map
   * @param {RuleLayers} ruleLayers
   */
  constructor({ends, stops = [], taken = [], live, plane}, map, ruleLayers) {
    this.marks = {ends, stops, taken};
    this.map = map;
    this.ruleLayers = ruleLayers;
    /** @type {?MapLayer} The map with what the rules add near walls. */
    this.ground = null;
    this.isLive = Boolean(live);
    this.camera = new Camera(new Plane(map, plane));
    this.player = new Player(() => this.refresh());
    this.legend = new Legend();
    /** @type {PanelAnimation[]} */
    this.animations = [];
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {?Mode} */
    this.mode = null;
    /** @type {?{panel: Panel, pixel: number[]}} Where the mouse is, or a finger last was. */
    this.hover = null;
    /** @type {?Cell} The keyboard's pointer, which stands in for that. */
    this.cursor = null;
    /** @type {?(step: number) => Cell} What stays in view as time passes. */
    this.followed = null;
    this.paintedStep = -1;
    this.paintedZoom = 1;
    this.isStale = false;
  }

  /** @param {PanelAnimation[]} animations */
  present(animations) {
    this.animations = animations;
    const count = Math.max(animations.length, 1);
    this.panels.splice(count).forEach((panel) => panel.frame.remove());
    this.hover = this.hover?.panel.frame.isConnected ? this.hover : null;
    while (this.panels.length < count) {
      const panel = new Panel(element("panels"));
      new PointerControl(this, panel).bind();
      this.panels.push(panel);
    }
    this.panels.forEach((panel, place) => panel.present(animations[place] ?? null));
    repeatNotes(animations);
    this.player.load(animations.map((animation) => animation.length));
    // A live page always keeps the timeline, or the map would shift during a drag.
    element("timeline").hidden = this.player.length === 0 && !this.isLive;
  }

  /** @param {?(step: number) => Cell} followed */
  follow(followed) {
    this.followed = followed;
    this.paintedStep = -1;
    this.refresh();
  }

  /** @returns {?Cell} The one that the readout tells of, and that a click would take. */
  get pointedCell() {
    return this.cursor ?? (this.hover && this.camera.cellAt(this.hover.pixel));
  }

  /** @param {number[]} offset */
  moveCursor(offset) {
    const from = this.pointedCell ?? this.camera.nearestCell(this.camera.centre);
    this.cursor = this.camera.plane.ontoMap(from.map((place, axis) => place + offset[axis]));
    this.camera.keepInView(this.cursor);
    this.pointedPanel.canvas.focus();
  }

  /** @returns {Panel} */
  get pointedPanel() {
    const focused = this.panels.find(({canvas}) => canvas === document.activeElement);
    return (this.cursor ? focused : this.hover?.panel) ?? this.panels[0];
  }

  /** Paints at the next frame, however often it is called before then. */
  refresh() {
    if (!this.isStale) {
      this.isStale = true;
      requestAnimationFrame(() => this.paint());
    }
  }

  paint() {
    const {player, camera} = this;
    this.isStale = false;
    this.writeTimeline();
    this.legend.show(legendOf(this));
    const room = element("panels");
    const columns = bestColumns(this.panels.length, room, camera.plane);
    room.style.setProperty("--columns", String(columns));
    const {width, height} = this.panels[0].canvas.getBoundingClientRect();
    camera.size = [Math.max(width, 1), Math.max(height, 1)];
    if (this.followed && (player.step !== this.paintedStep || camera.zoom !== this.paintedZoom)) {
      camera.keepInView(this.followed(player.step));
    }
    this.paintedStep = player.step;
    this.paintedZoom = camera.zoom;
    this.panels.forEach((panel) => panel.paint(this));
    element("hover").textContent = this.readout();
  }

  writeTimeline() {
    const {player} = this;
    Object.assign(input("scrub"), {max: player.length, value: player.step});
    element("play").textContent = player.isPlaying ? "Pause" : "Play";
    element("position").textContent = `${figure(player.step)} / ${figure(player.length)}`;
  }

  /** @returns {string} */
  readout() {
    const cell = this.pointedCell;
    if (!cell) {
      return "Point at a cell to see its figures.";
    }
    const isTaken = this.marks.taken.some((taken) => distance(taken, cell) === 0);
    const ground = (this.ground ?? this.map).describe(cell);
    const panel = this.pointedPanel;
    const state = panel.animation?.describe(cell, panel.stepOf(this.player));
    const height = this.ruleLayers.describe(this.map.numberOf(cell));
    const parts = [units.place(cell), isTaken ? "taken" : ground, height, state];
    return parts.filter(Boolean).join(" · ");
  }

  switchTheme() {
    const {dataset} = document.documentElement;
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    for (const layer of [this.map, this.ground ?? this.map]) {
      layer.picture = null;
    }
  }
}
