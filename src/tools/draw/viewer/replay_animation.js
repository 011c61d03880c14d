/** With more units than this, only the one that is followed has its name on the map. */
const MOST_NAME_TAGS = 12;

/**
 * @param {number} number
 * @param {number} opacity
 * @returns {string} Steps of the golden angle keep the hues of neighbours apart.
 */
function unitColour(number, opacity = 1) {
  return `oklch(0.62 0.16 ${250 + 137.5 * number} / ${opacity})`;
}

/** @type {Record<string, string>} */
const FATE_WORDS = {caught: "caught its quarry", idle: "idle: never had to move",
  timed_out: "timed out"};
const FAILURES = ["stuck", "timed_out", "interrupted"];

/**
 * @param {UnitData} unit
 * @returns {string}
 */
function outcomeOf({status, reason, path}) {
  let rest = path.length - 1;
  while (rest > 0 && String(path[rest - 1]) === String(path[rest])) {
    --rest;
  }
  const words = status === "arrived" ? `arrived at tick ${figure(rest)}` : FATE_WORDS[status];
  return [words ?? status, reason].filter(Boolean).join(": ");
}

/**
 * @param {UnitData} unit
 * @param {number} now
 * @returns {{tick: number, words: string}} Its state, and the tick at which that began.
 */
function stateAt({states}, now) {
  return states.reduce((latest, state) => state.tick <= now ? state : latest);
}

/**
 * @param {UnitData} unit
 * @param {number} now
 * @returns {Cell | undefined} The goal that it was given last.
 */
function goalAt({goals}, now) {
  const given = goals.filter(({tick}) => tick <= now).map(
    ({tick, every, cell}) => ({cell, at: every > 0 ? now - (now - tick) % every : tick}));
  return given.sort((a, b) => a.at - b.at).pop()?.cell;
}

/**
 * This plays units moving through a world. Each step is one tick.
 * @implements {PanelAnimation}
 */
class ReplayAnimation {
  /**
   * @param {ReplayData} data
   * @param {MapLayer} map
   */
  constructor(data, map) {
    this.data = data;
    this.map = map;
    this.label = data.planner;
    this.length = data.ticks;
    /** @type {?number} The unit that is followed. */
    this.picked = null;
  }

  /** @returns {LegendItem[]} */
  get legend() {
    const unit = this.picked ?? 0;
    return [
      {text: "unit", colours: [unitColour(unit)], shape: "disc"},
      {text: "its plan", colours: [unitColour(unit, 0.7)], shape: "line"},
      {text: "its next cells", colours: [unitColour(unit, 0.25)]},
      ...legendIf(this.picked !== null, {text: "its way so far", colours: ["text"], shape: "line"},
        {text: "its goal", colours: ["goal"]}),
      ...legendIf(this.data.units.some(({status}) => FAILURES.includes(status)),
        {text: "framed at the end: failed", colours: ["door"], shape: "line"}),
      ...legendIf(this.data.doors.length > 0, {text: "closed door", colours: ["door"]},
        {text: "open door", colours: [`${themeColour("door")}30`]}),
    ];
  }

  /**
   * @param {Cell} cell
   * @param {number} tick
   * @param {number} reach A click may miss a unit by this many cells.
   * @returns {?number} The result is the index of the nearest unit, or null if none is in reach.
   */
  unitNear(cell, tick, reach) {
    const gaps = this.data.units.map(({path, size}) => distance(
      cell, path[tick].map((first, axis) => clamp(cell[axis], first, first + size - 1))));
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    return least <= reach ? gaps.indexOf(least) : null;
  }

  /**
   * @param {UnitData} unit
   * @param {number} tick
   * @returns {string} At the last tick, how the unit ended.
   */
  describeUnit(unit, tick) {
    if (tick === this.length) {
      return outcomeOf(unit);
    }
    const {words, tick: since} = stateAt(unit, tick);
    return words === "arrived" ? `arrived at tick ${figure(since)}` : words;
  }

  /**
   * @param {number} tick
   * @returns {string}
   */
  caption(tick) {
    const {units} = this.data;
    if (this.picked !== null) {
      const unit = units[this.picked];
      return `tick ${figure(tick)}; ${unit.name}: ${this.describeUnit(unit, tick)}`;
    }
    const states = units.map(
      (unit) => tick < this.length ? stateAt(unit, tick).words : unit.status.replace("_", " "));
    const counts = [...new Set(states)].map(
      (state) => `${states.filter((other) => other === state).length} ${state}`);
    return [`tick ${figure(tick)}`, ...counts].join(", ");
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
    const {units} = this.data;
    brush.context.globalAlpha = this.picked === null ? 1 : 0.2;
    units.forEach((_, number) => this.paintPlan(brush, number, tick));
    units.forEach((_, number) => this.paintUnit(brush, number, tick));
    brush.context.globalAlpha = 1;
    if (this.picked !== null) {
      this.paintPicked(brush, this.picked, tick);
    }
  }

  /**
   * @param {number} tick
   * @returns {NameTag[]}
   */
  nameTagsAt(tick) {
    const {units} = this.data;
    const unpicked = units.length <= MOST_NAME_TAGS ? [...units.keys()] : [];
    return (this.picked === null ? unpicked : [this.picked]).map((number) => {
      const {path, size, name} = units[number];
      return {corner: path[tick], side: size, name, colour: unitColour(number)};
    });
  }

  /**
   * @param {Brush} brush
   * @param {number} number
   * @param {number} tick
   */
  paintPlan(brush, number, tick) {
    const unit = this.data.units[number];
    const plan = this.planAt(unit, tick);
    brush.fillCells(cellsUnder(plan.slice(1, 1 + this.data.reach), unit), unitColour(number, 0.25));
    brush.strokeLines([centresOf(plan, unit)], unitColour(number, 0.7), 0.4);
  }

  /**
   * @param {Brush} brush
   * @param {number} number
   * @param {number} tick
   */
  paintUnit(brush, number, tick) {
    const {name, path, size, status} = this.data.units[number];
    const letters = /\d{1,4}$/.exec(name)?.[0] ?? [...name].slice(0, 2).join("");
    brush.token(path[tick], size, unitColour(number), letters);
    if (tick === this.length && FAILURES.includes(status)) {
      brush.outline(path[tick], size, themeColour("door"), "box");
    }
  }

  /**
   * @param {Brush} brush
   * @param {number} number
   * @param {number} tick
   */
  paintPicked(brush, number, tick) {
    const unit = this.data.units[number];
    brush.strokeLines([centresOf(unit.path.slice(0, tick + 1), unit)], themeColour("text"), 0.4);
    this.paintPlan(brush, number, tick);
    const goal = goalAt(unit, tick);
    if (goal) {
      brush.mark(goal, themeColour("goal"), "square");
    }
    this.paintUnit(brush, number, tick);
    brush.outline(unit.path[tick], unit.size, unitColour(number), "ring");
  }
}

/**
 * @param {Cell[]} corners
 * @param {UnitData} unit
 * @returns {number[][]} For `strokeLines`.
 */
function centresOf(corners, {size}) {
  return corners.map((corner) => corner.map((place) => place + (size - 1) / 2));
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
