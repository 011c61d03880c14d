/** A panel is a canvas under a caption. It outlives its animation, so that a drag can continue. */
class Panel {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    /** @type {?PanelAnimation} */
    this.animation = null;
    this.frame = append(parent, "figure");
    this.caption = append(this.frame, "figcaption");
    this.label = append(this.caption, "b");
    this.counts = append(this.caption, "span");
    this.canvas = append(this.frame, "canvas");
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "img");
    this.notice = append(this.frame, "p");
    this.notice.className = "notice";
  }

  /** @param {?PanelAnimation} animation */
  present(animation) {
    this.animation = animation;
    this.caption.hidden = animation === null;
    this.label.textContent = animation?.label ?? "";
    this.canvas.setAttribute("aria-label", animation?.label ?? "The map");
    setNotice(this.notice, animation?.note ?? "");
  }

  /**
   * @param {Camera} camera
   * @returns {Brush} For a blank canvas.
   */
  clear(camera) {
    const {canvas} = this;
    const [width, height] = camera.size.map((side) => Math.ceil(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, {width, height});
    }
    const context = contextOf(canvas);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    return new Brush(context, camera);
  }

  /**
   * @param {Player} player
   * @returns {number} A panel stays at its last step while longer ones play on.
   */
  stepOf(player) {
    return Math.min(player.step, this.animation?.length ?? 0);
  }

  /** @param {Viewer} viewer */
  paint({camera, map, ground, ruleLayers, player, marks, mode, cursor}) {
    const brush = this.clear(camera);
    const step = this.stepOf(player);
    map.paint(brush);
    ground?.paint(brush);
    ruleLayers.paintRelief(brush);
    brush.fillCells(marks.taken, themeColour("door"));
    this.animation?.paint(brush, step);
    ruleLayers.paintLinks(brush);
    this.counts.textContent = this.animation?.caption(step) ?? "";
    marks.stops.forEach((stop) => brush.mark(stop, themeColour("goal"), "disc"));
    marks.ends.slice(1).forEach((goal) => brush.mark(goal, themeColour("goal"), "square"));
    if (marks.ends.length > 0) {
      brush.mark(marks.ends[0], themeColour("start"), "disc");
    }
    mode?.paint(brush);
    if (cursor) {
      brush.outline(cursor, 1, themeColour("text"), "box");
    }
  }
}

/**
 * @param {number} count
 * @param {HTMLElement} room
 * @param {Plane} map
 * @returns {number} The number of columns in which the maps come out largest.
 */
function bestColumns(count, room, map) {
  const captionHeight = 36;
  const scales = Array.from({length: count}, (_, less) => Math.min(
    room.clientWidth / (less + 1) / map.width,
    (room.clientHeight / Math.ceil(count / (less + 1)) - captionHeight) / map.height));
  return scales.indexOf(Math.max(...scales)) + 1;
}
