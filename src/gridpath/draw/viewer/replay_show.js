/**
 * Units moving through a world. A step is a tick.
 * @implements {Show}
 */
class ReplayShow {
  /**
   * @param {ReplayData} data
   * @param {MapLayer} map
   */
  constructor(data, map) {
    this.data = data;
    this.map = map;
    this.label = data.planner;
    this.length = data.ticks;
    this.legend = data.doors.length > 0 ? ["door"] : [];
  }

  /**
   * @param {number} tick
   * @returns {string}
   */
  caption(tick) {
    const {units} = this.data;
    if (tick < this.length) {
      const moving = units.filter(({path}) => String(path[tick]) !== String(path[tick + 1]));
      return `tick ${figure(tick)}, ${moving.length} of ${units.length} moving`;
    }
    const statuses = units.map(({status}) => status);
    const counts = [...new Set(statuses)].map(
      (status) => `${statuses.filter((other) => other === status).length} ${status}`);
    return `tick ${figure(tick)}, ${counts.join(", ")}`;
  }

  /**
   * @param {Cell} cell
   * @param {number} tick
   * @returns {string}
   */
  describe(cell, tick) {
    const door = this.doorsAt(tick).get(this.map.numberOf(cell));
    const facts = door === undefined ? [] : [door ? "closed door" : "open door"];
    for (const unit of this.data.units) {
      const ahead = this.planAt(unit, tick).findIndex(
        (at) => at.every((first, axis) => cell[axis] >= first && cell[axis] < first + unit.size));
      if (ahead >= 0) {
        facts.push(ahead === 0 ? unit.name : `${unit.name} at tick ${tick + ahead}`);
      }
    }
    return facts.join(" · ");
  }

  /**
   * @param {UnitData} unit
   * @param {number} tick
   * @returns {Cell[]} From its cell on.
   */
  planAt(unit, tick) {
    const plan = unit.plans.filter((made) => made.tick <= tick).pop();
    const rest = plan && tick < this.length ? plan.cells.slice(tick - plan.tick + 1) : [];
    return [unit.path[tick], ...rest];
  }

  /**
   * @param {number} tick
   * @returns {Map<number, boolean>} For each cell that ever changes, whether it is closed.
   */
  doorsAt(tick) {
    const doors = new Map();
    for (const change of this.data.doors) {
      const number = this.map.numberOf(change.cell);
      if (change.tick <= tick || !doors.has(number)) {
        doors.set(number, change.tick <= tick ? change.closed : !change.closed);
      }
    }
    return doors;
  }

  /**
   * @param {Brush} brush
   * @param {number} tick
   */
  paint(brush, tick) {
    for (const [number, isClosed] of this.doorsAt(tick)) {
      const cells = [this.map.cellOf(number)];
      brush.fillCells(cells, themeColour("floor"));
      brush.fillCells(cells, themeColour("door") + (isClosed ? "" : "30"));
    }
    // Steps of the golden angle keep the hues of neighbours apart.
    const colourOf = (/** @type {number} */ number, /** @type {number} */ alpha) =>
      `hsl(${210 + 137.5 * number} 70% 44% / ${alpha})`;
    this.data.units.forEach((unit, number) => {
      const plan = this.planAt(unit, tick);
      const shift = (unit.size - 1) / 2;
      brush.fillCells(cellsUnder(plan.slice(1, 1 + this.data.reach), unit), colourOf(number, 0.25));
      brush.strokeLines([plan.map(([x, y]) => [x + shift, y + shift])], colourOf(number, 0.7), 0.4);
    });
    this.data.units.forEach((unit, number) => {
      const letters = [...unit.name].slice(0, /^\d+$/.test(unit.name) ? 4 : 2).join("");
      brush.token(unit.path[tick], unit.size, colourOf(number, 1), letters);
    });
  }
}

/**
 * @param {Cell[]} corners
 * @param {UnitData} unit
 * @returns {Cell[]}
 */
function cellsUnder(corners, {size}) {
  return corners.flatMap(([x, y]) =>
    Array.from({length: size * size}, (_, at) => [x + at % size, y + Math.floor(at / size)]));
}
