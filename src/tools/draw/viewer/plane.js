/** This says where a map's cells lie, in units of the distance between two cells side by side. */
class Plane {
  /**
   * @param {{width: number, height: number}} map
   * @param {PlaneData} data
   */
  constructor(map, data) {
    this.map = map;
    this.data = data;
    this.width = data.size[0];
    this.height = data.size[1];
    this.isSquare = data.shifts.every((shift) => shift.every((part) => part === 0));
  }

  /**
   * @param {Cell} cell On squares, it may lie between cells.
   * @returns {number[]}
   */
  centreOf(cell) {
    const {first, pitch, shifts} = this.data;
    return cell.map((place, axis) =>
      first[axis] + place * pitch[axis] + shifts[axis][cell[1 - axis] & 1]);
  }

  /**
   * @param {number[]} point
   * @returns {Cell} The cell that holds the point. It may lie outside the map.
   */
  cellAt(point) {
    if (this.isSquare) {
      return point.map(Math.floor);
    }
    const {first, pitch} = this.data;
    const [x, y] = point.map((place, axis) => Math.round((place - first[axis]) / pitch[axis]));
    const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [x + right, y + down]));
    const gaps = near.map((cell) => distance(this.centreOf(cell), point));
    return near[gaps.indexOf(Math.min(...gaps))];
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  ontoMap([x, y]) {
    return [clamp(x, 0, this.map.width - 1), clamp(y, 0, this.map.height - 1)];
  }

  /**
   * @param {Path2D} path The cell's outline is added to this path.
   * @param {Cell} cell
   * @param {number} share The outline is this share of the cell's size.
   */
  addOutline(path, cell, share) {
    const [x, y] = this.centreOf(cell);
    this.data.corners.forEach(([right, down], place) =>
      path[place === 0 ? "moveTo" : "lineTo"](x + share * right, y + share * down));
  }

  /**
   * @param {number[]} from
   * @param {number[]} to
   * @returns {number[]} The offset between two points, across edges that meet if that is shorter.
   */
  offsetBetween(from, to) {
    return this.data.period.map((period, axis) => {
      const apart = to[axis] - from[axis];
      return period > 0 ? apart - period * Math.round(apart / period) : apart;
    });
  }
}
