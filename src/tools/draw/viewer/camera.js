/** A fitted map has this many pixels around it, so that a mark on its edge is not cut off. */
const MAP_MARGIN = 7;

/** This holds which part of the map is in view. All panels share it, so they move together. */
class Camera {
  /** @param {Plane} plane */
  constructor(plane) {
    this.plane = plane;
    /** This is the width and height of a panel, in CSS pixels. */
    this.size = [1, 1];
    this.centre = [plane.width / 2, plane.height / 2];
    /** At zoom 1 the whole map fits in a panel. */
    this.zoom = 1;
  }

  /** @returns {number} Pixels for each cell. */
  get scale() {
    const [width, height] = this.size.map((side) => Math.max(side - 2 * MAP_MARGIN, 1));
    return this.zoom * Math.min(width / this.plane.width, height / this.plane.height);
  }

  fit() {
    this.centre = [this.plane.width / 2, this.plane.height / 2];
    this.zoom = 1;
  }

  /** @param {number[]} pixels This is how far the map is dragged, in x and y. */
  pan(pixels) {
    const sides = [this.plane.width, this.plane.height];
    this.centre = this.centre.map(
      (place, axis) => clamp(place - pixels[axis] / this.scale, 0, sides[axis]));
  }

  /** @param {Cell} cell A zoomed view pans to bring this cell into its middle half. */
  keepInView(cell) {
    const sides = [this.plane.width, this.plane.height];
    this.centre = this.centre.map((place, axis) => {
      const span = this.size[axis] / this.scale;
      const middle = this.plane.centreOf(cell)[axis];
      const [least, most] = [span / 2, sides[axis] - span / 2];
      return least >= most ? sides[axis] / 2 :
        clamp(clamp(place, middle - span / 4, middle + span / 4), least, most);
    });
  }

  /**
   * @param {number} factor
   * @param {number[]} pixel This point of the panel stays still during the zoom.
   */
  zoomBy(factor, pixel = this.size.map((side) => side / 2)) {
    const anchor = this.toMap(pixel);
    const closest = Math.max(this.plane.width, this.plane.height, 8) / 2;
    this.zoom = clamp(this.zoom * factor, 0.5, closest);
    this.pan(this.toPixel(anchor).map((place, axis) => pixel[axis] - place));
  }

  /**
   * @param {number[]} pixel
   * @returns {number[]}
   */
  toMap(pixel) {
    return pixel.map(
      (place, axis) => this.centre[axis] + (place - this.size[axis] / 2) / this.scale);
  }

  /**
   * @param {number[]} point
   * @returns {number[]}
   */
  toPixel(point) {
    return point.map(
      (place, axis) => (place - this.centre[axis]) * this.scale + this.size[axis] / 2);
  }

  /**
   * @param {number[]} pixel
   * @returns {?Cell}
   */
  cellAt(pixel) {
    const cell = this.plane.cellAt(this.toMap(pixel));
    return distance(cell, this.plane.ontoMap(cell)) === 0 ? cell : null;
  }

  /**
   * @param {number[]} point
   * @returns {Cell}
   */
  nearestCell(point) {
    return this.plane.ontoMap(this.plane.cellAt(point));
  }

  /** @returns {{left: number, top: number, right: number, bottom: number}} The cells in view. */
  get view() {
    const rim = this.plane.isSquare ? 0 : 1;
    const [left, top] = this.nearestCell(this.toMap([0, 0])).map(
      (place) => Math.max(place - rim, 0));
    const [right, bottom] = this.nearestCell(this.toMap(this.size));
    const {width, height} = this.plane.map;
    return {
      left,
      top,
      right: Math.min(right + 1 + rim, width),
      bottom: Math.min(bottom + 1 + rim, height),
    };
  }
}
