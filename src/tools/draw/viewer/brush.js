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
    const {context} = this;
    context.beginPath();
    for (const line of lines) {
      line.forEach(([x, y], place) => context[place === 0 ? "moveTo" : "lineTo"](x + 0.5, y + 0.5));
    }
    context.strokeStyle = colour;
    context.lineWidth = weight * Math.max(0.2, 3 * this.pixel);
    context.stroke();
  }

  /**
   * @param {Cell} cell
   * @param {string} colour
   * @param {"disc" | "square"} shape
   */
  mark([x, y], colour, shape) {
    const {context} = this;
    const radius = Math.max(0.3, 6 * this.pixel);
    context.beginPath();
    if (shape === "disc") {
      context.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
    } else {
      context.rect(x + 0.5 - radius, y + 0.5 - radius, 2 * radius, 2 * radius);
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
  outline([x, y], side, colour, shape) {
    const {context} = this;
    const isRing = shape === "ring";
    const radius = Math.max(side * (isRing ? 0.55 : 0.5), (isRing ? 9 : 3) * this.pixel);
    context.beginPath();
    if (isRing) {
      context.arc(x + side / 2, y + side / 2, radius, 0, 2 * Math.PI);
    } else {
      context.rect(x + side / 2 - radius, y + side / 2 - radius, 2 * radius, 2 * radius);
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
    for (const [x, y] of cells) {
      this.context.fillRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side);
    }
  }

  /**
   * @param {number[]} corner The top left corner may lie between cells.
   * @param {number} side The side is measured in cells.
   * @param {string} colour
   * @param {string} label The label is left out if there is no room for it.
   */
  token([x, y], side, colour, label) {
    const {context} = this;
    const centre = [x + side / 2, y + side / 2];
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
    const {view, map} = this.camera;
    const side = this.blockSide;
    const [left, top] = [Math.floor(view.left / side), Math.floor(view.top / side)];
    const columns = Math.ceil(view.right / side) - left;
    const rows = Math.ceil(view.bottom / side) - top;
    if (columns < 1 || rows < 1) {
      return;
    }
    const across = Math.ceil(map.width / side);
    const layer = paintedCanvas(columns, rows, (x, y) => pixelAt((top + y) * across + left + x));
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(layer, left * side, top * side, columns * side, rows * side);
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
