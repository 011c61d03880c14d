/** A canvas under a caption. */
class Panel {
  /**
   * @param {?Show} show
   * @param {HTMLElement} parent
   */
  constructor(show, parent) {
    this.show = show;
    const frame = parent.appendChild(document.createElement("figure"));
    const caption = frame.appendChild(document.createElement("figcaption"));
    caption.hidden = show === null;
    caption.appendChild(document.createElement("b")).textContent = show?.label ?? "";
    this.counts = caption.appendChild(document.createElement("span"));
    this.canvas = frame.appendChild(document.createElement("canvas"));
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", show?.label ?? "The map");
  }

  /**
   * @param {Viewer} viewer
   */
  paint({camera, map, player, ends, stops}) {
    const {canvas} = this;
    camera.size = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    // Setting the size also clears it.
    [canvas.width, canvas.height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    const brush = new Brush(contextOf(canvas), camera);
    map.paint(brush);
    this.show?.paint(brush, player.step);
    this.counts.textContent = this.show?.caption(player.step) ?? "";
    stops.forEach((stop) => brush.mark(stop, themeColour("goal"), "disc"));
    if (ends.length > 1) {
      brush.mark(ends[1], themeColour("goal"), "square");
    }
    if (ends.length > 0) {
      brush.mark(ends[0], themeColour("start"), "disc");
    }
  }
}
