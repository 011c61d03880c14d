/** No step between neighbours is this long, in any lattice. */
const LONGEST_STEP = 1.5;
/** Cells that are not squares are drawn in their shapes if they are this many pixels wide. */
const LEAST_SHAPE_PIXELS = 6;

/**
 * @param {string} name
 * @returns {string} That colour of the theme in force.
 */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * @param {string} name
 * @returns {number[]} Red, green and blue.
 */
function themeParts(name) {
  const colour = themeColour(name);
  return [1, 3, 5].map((place) => parseInt(colour.slice(place, place + 2), 16));
}

/**
 * @param {number[]} parts These are red, green, blue and alpha.
 * @returns {number} The result is one pixel of image data, as a 32-bit word.
 */
function pixelOf(parts) {
  return new Uint32Array(Uint8Array.from(parts).buffer)[0];
}

/**
 * @param {string} first
 * @param {string} last
 * @param {number} count
 * @returns {number[]} Pixels that shade evenly between two colours of the theme.
 */
function themeRamp(first, last, count) {
  const [from, to] = [themeParts(first), themeParts(last)];
  return Array.from({length: count}, (_, level) =>
    pixelOf([...from.map((part, place) => part + (to[place] - part) * level / (count - 1)), 255]));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** This draws on a canvas in cell units. Marks keep a minimum size on screen at any zoom. */
class Brush {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.plane = camera.plane;
    this.pixel = 1 / camera.scale;
    const zoom = camera.scale * context.canvas.width / camera.size[0];
    const [left, top] = camera.toMap([0, 0]);
    context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
    context.lineJoin = "round";
    context.lineCap = "round";
  }

  /**
   * @param {Cell[][]} lines Each line runs through the centres of its cells.
   * @param {string} colour
   * @param {number} weight This scales the line width; 1 is the width of a path.
   */
  strokeLines(lines, colour, weight) {
    const [solid, dashed] = [new Path2D(), new Path2D()];
    for (const line of lines) {
      const centres = line.map((cell) => this.plane.centreOf(cell));
      centres.forEach(([x, y], place) => {
        const isBroken = place === 0 || this.breaks(centres[place - 1], [x, y], solid, dashed);
        solid[isBroken ? "moveTo" : "lineTo"](x, y);
      });
    }
    const width = this.strokePath(solid, colour, weight);
    this.context.setLineDash([2 * width, 2 * width]);
    this.strokePath(dashed, colour, weight / 2);
    this.context.setLineDash([]);
  }

  /**
   * Draws a leg that takes a portal, or that crosses edges that meet.
   * @param {number[]} from
   * @param {number[]} to
   * @param {Path2D} solid
   * @param {Path2D} dashed
   * @returns {boolean} Whether the leg is such a one.
   */
  breaks(from, to, solid, dashed) {
    if (!this.plane.data.lists_cells || distance(from, to) < LONGEST_STEP) {
      return false;
    }
    const [right, down] = this.plane.offsetBetween(from, to);
    if (Math.hypot(right, down) < LONGEST_STEP) {
      solid.lineTo(from[0] + right / 2, from[1] + down / 2);
      solid.moveTo(to[0] - right / 2, to[1] - down / 2);
      solid.lineTo(to[0], to[1]);
    } else {
      dashed.moveTo(from[0], from[1]);
      dashed.lineTo(to[0], to[1]);
    }
    return true;
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} weight This scales the line width; 1 is the width of a path.
   * @returns {number} The line width.
   */
  strokePath(path, colour, weight) {
    const lineWidth = weight * Math.max(0.2, 3 * this.pixel);
    Object.assign(this.context, {strokeStyle: colour, lineWidth}).stroke(path);
    return lineWidth;
  }

  /**
   * @param {Cell} cell
   * @param {string} colour
   * @param {"disc" | "square"} shape
   */
  mark(cell, colour, shape) {
    const {context} = this;
    const [x, y] = this.plane.centreOf(cell);
    const radius = Math.max(0.3, 6 * this.pixel);
    context.beginPath();
    if (shape === "disc") {
      context.arc(x, y, radius, 0, 2 * Math.PI);
    } else {
      context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    context.fillStyle = colour;
    context.fill();
    context.strokeStyle = themeColour("page");
    context.lineWidth = 1.5 * this.pixel;
    context.stroke();
  }

  /**
   * @param {Cell} corner
   * @param {number} side The side is measured in cells.
   * @param {string} colour
   * @param {"ring" | "box"} shape
   */
  outline(corner, side, colour, shape) {
    const {context} = this;
    const [x, y] = this.middleOf(corner, side);
    const isRing = shape === "ring";
    const radius = Math.max(side * (isRing ? 0.55 : 0.5), (isRing ? 9 : 3) * this.pixel);
    context.beginPath();
    if (isRing) {
      context.arc(x, y, radius, 0, 2 * Math.PI);
    } else {
      context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    const width = (isRing ? 3 : 1.5) * this.pixel;
    Object.assign(context, {strokeStyle: themeColour("page"), lineWidth: 2 * width}).stroke();
    Object.assign(context, {strokeStyle: colour, lineWidth: width}).stroke();
  }

  /**
   * @param {Cell[]} cells
   * @param {string} colour
   * @param {number} share Each square fills this share of a cell's side.
   */
  fillCells(cells, colour, share = 1) {
    const side = Math.max(share, 3 * this.pixel);
    this.context.fillStyle = colour;
    for (const cell of cells) {
      const path = new Path2D();
      this.plane.addOutline(path, cell, side);
      this.context.fill(path);
    }
  }

  /**
   * @param {Cell} corner
   * @param {number} side
   * @returns {number[]} The middle of the square of cells that has this top left cell.
   */
  middleOf(corner, side) {
    return this.plane.centreOf(corner).map((place) => place + (side - 1) / 2);
  }

  /**
   * @param {number[]} corner The top left corner may lie between cells.
   * @param {number} side The side is measured in cells.
   * @param {string} colour
   * @param {string} label The label is left out if there is no room for it.
   */
  token(corner, side, colour, label) {
    const {context} = this;
    const centre = this.middleOf(corner, side);
    context.beginPath();
    context.arc(centre[0], centre[1], Math.max(0.44 * side, 3 * this.pixel), 0, 2 * Math.PI);
    context.fillStyle = colour;
    context.fill();
    if (side > 14 * this.pixel) {
      // Browsers round tiny font sizes, so the text is set large and scaled down.
      context.save();
      context.transform(side / 100, 0, 0, side / 100, centre[0], centre[1]);
      Object.assign(context, {font: "bold 42px sans-serif", fillStyle: "#ffffff"});
      Object.assign(context, {textAlign: "center", textBaseline: "middle"});
      context.fillText(label, 0, 2, 76);
      context.restore();
    }
  }

  /** @returns {number} The least power of two of cells that is as wide as a pixel. */
  get blockSide() {
    return 2 ** Math.max(Math.ceil(Math.log2(this.pixel)), 0);
  }

  /**
   * Colours the view in squares of `blockSide` cells, asking at most once for each pixel of the
   * screen. So a frame takes the same time whatever the size of the map and of the search.
   * @param {(blockNumber: number) => number} pixelAt Blocks are numbered in reading order.
   */
  tintBlocks(pixelAt) {
    const {view, plane: {map}} = this.camera;
    const side = this.blockSide;
    const [left, top] = [Math.floor(view.left / side), Math.floor(view.top / side)];
    const columns = Math.ceil(view.right / side) - left;
    const rows = Math.ceil(view.bottom / side) - top;
    if (columns < 1 || rows < 1) {
      return;
    }
    const across = Math.ceil(map.width / side);
    const layer = paintedCanvas(columns, rows, (x, y) => pixelAt((top + y) * across + left + x));
    this.drawCells(layer, false, [left * side, top * side], side);
  }

  /**
   * @param {HTMLCanvasElement} picture Each pixel stands for `side` by `side` cells.
   * @param {boolean} smooths
   * @param {Cell} corner This is the top left cell of the picture.
   * @param {number} side
   */
  drawCells(picture, smooths, corner = [0, 0], side = 1) {
    const {context, plane} = this;
    if (!plane.isSquare && side === 1 && LEAST_SHAPE_PIXELS * this.pixel < 1) {
      this.drawShapes(picture, corner);
      return;
    }
    const [across, down] = [plane.width / plane.map.width, plane.height / plane.map.height];
    Object.assign(context, {imageSmoothingEnabled: smooths, imageSmoothingQuality: "medium"});
    context.drawImage(picture, corner[0] * across, corner[1] * down,
      picture.width * side * across, picture.height * side * down);
  }

  /**
   * Draws each cell in view in its shape, and in the colour of its pixel of the picture.
   * @param {HTMLCanvasElement} picture
   * @param {Cell} corner
   */
  drawShapes(picture, corner) {
    const {left, top, right, bottom} = this.camera.view;
    const {data} = contextOf(picture).getImageData(
      left - corner[0], top - corner[1], right - left, bottom - top);
    /** @type {Map<number, Path2D>} */
    const paths = new Map();
    new Uint32Array(data.buffer).forEach((pixel, place) => {
      const path = paths.get(pixel) ?? new Path2D();
      paths.set(pixel, path);
      const cell = [left + place % (right - left), top + Math.floor(place / (right - left))];
      this.plane.addOutline(path, cell, 1 - this.pixel);
    });
    for (const [pixel, path] of paths) {
      const [red, green, blue, alpha] = new Uint8Array(Uint32Array.of(pixel).buffer);
      this.context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
      this.context.fill(path);
    }
  }
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number} pixelAt
 * @returns {HTMLCanvasElement}
 */
function paintedCanvas(width, height, pixelAt) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x) {
      pixels[y * width + x] = pixelAt(x, y);
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), {width, height});
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}
