/** This lists a replay's units with their current states. The view follows a picked unit. */
class UnitList {
  /**
   * @param {Viewer} viewer
   * @param {ReplayAnimation} animation
   */
  constructor(viewer, animation) {
    this.viewer = viewer;
    this.animation = animation;
    this.buttons = animation.data.units.map((unit, number) => this.addRow(unit, number));
    /** The rows currently describe this tick. */
    this.writtenTick = animation.length;
    element("roster").hidden = false;
    element("keys").append(" · N P next and previous unit · Esc none");
    input("unit-filter").addEventListener("input", () => this.filter(input("unit-filter").value));
  }

  /**
   * @param {UnitData} unit
   * @param {number} number
   * @returns {HTMLButtonElement}
   */
  addRow(unit, number) {
    const button = append(append(element("units"), "li"), "button");
    append(button, "b", unit.name).style.setProperty("--swatch", unitColour(number));
    append(button, "span", outcomeOf(unit));
    button.setAttribute("aria-pressed", "false");
    button.addEventListener("click", () => {
      this.toggle(number);
      element("panels").scrollIntoView({block: "nearest"});
    });
    return button;
  }

  /** @returns {NameTag[]} */
  get nameTags() {
    return this.animation.nameTagsAt(this.viewer.player.step);
  }

  writeStates() {
    const tick = this.viewer.player.step;
    if (tick === this.writtenTick) {
      return;
    }
    this.writtenTick = tick;
    this.animation.data.units.forEach((unit, number) => {
      const span = this.buttons[number].children[1];
      const state = this.animation.describeUnit(unit, tick);
      if (span.textContent !== state) {
        span.textContent = state;
      }
    });
  }

  /** @param {string} text The text is matched with final states, so playing keeps the list. */
  filter(text) {
    this.animation.data.units.forEach((unit, number) => {
      this.buttons[number].hidden = ![unit.name, outcomeOf(unit)].some(
        (part) => part.toLowerCase().includes(text.trim().toLowerCase()));
    });
  }

  /** @param {number} number */
  toggle(number) {
    this.pick(number === this.animation.picked ? null : number);
  }

  /** @param {?number} number */
  pick(number) {
    this.animation.picked = number;
    this.buttons.forEach(
      (button, place) => button.setAttribute("aria-pressed", String(place === number)));
    const {units} = this.animation.data;
    this.viewer.follow(number === null ? null : (tick) => units[number].path[tick]);
    if (number !== null) {
      // Only the list scrolls; on a phone, the page would take the map out of sight.
      const [row, list] = [this.buttons[number], element("units")].map(
        (part) => part.getBoundingClientRect());
      element("units").scrollTop +=
        Math.min(row.top - list.top, 0) + Math.max(row.bottom - list.bottom, 0);
    }
  }

  /** @param {1 | -1} direction This moves down or up through the units that match the filter. */
  pickNext(direction) {
    const shown = this.buttons.flatMap((button, number) => button.hidden ? [] : [number]);
    const order = direction > 0 ? shown : shown.reverse();
    this.pick(order[(order.indexOf(this.animation.picked ?? -1) + 1) % order.length] ?? null);
  }

  /**
   * @param {Cell} cell
   * @returns {boolean} Whether a unit is there, or within a fingertip of it.
   */
  pickAt(cell) {
    const {player, camera} = this.viewer;
    const number = this.animation.unitNear(cell, player.step, 10 / camera.scale);
    if (number !== null) {
      this.toggle(number);
    }
    return number !== null;
  }
}
