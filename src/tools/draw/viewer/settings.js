/** This is the form of algorithms and rules beside a live page's map. */
class Settings {
  /**
   * @param {LiveData} data
   * @param {() => void} onChange
   */
  constructor(data, onChange) {
    this.onChange = onChange;
    /** The chosen algorithms are written with their arguments, as -a takes them. */
    this.algorithms = data.chosen;
    this.boxes = data.algorithms.map((algorithm) => this.addAlgorithm(algorithm));
    this.fields = data.rules.map((rule) => ({rule, field: addRuleField(rule)}));
    this.choose(data.chosen);
    element("settings").hidden = false;
    element("chosen").addEventListener("change", () =>
      this.choose(input("chosen").value.split(",").map((text) => text.trim()).filter(Boolean)));
    for (const id of ["algorithms", "chosen", "field", "smooth", "rules"]) {
      element(id).addEventListener("change", onChange);
    }
  }

  /**
   * @param {{name: string, help: string}} algorithm
   * @returns {HTMLInputElement}
   */
  addAlgorithm({name, help}) {
    const label = append(element("algorithms"), "label");
    const box = Object.assign(append(label, "input"), {type: "checkbox", name});
    label.append(` ${name}`);
    label.title = help;
    box.addEventListener("change", () => this.choose(box.checked ? [...this.algorithms, name] :
      this.algorithms.filter((text) => text.split(":")[0] !== name)));
    return box;
  }

  /** @param {string[]} algorithms */
  choose(algorithms) {
    this.algorithms = [...new Set(algorithms)];
    input("chosen").value = this.algorithms.join();
    for (const box of this.boxes) {
      box.checked = algorithms.some((text) => text.split(":")[0] === box.name);
    }
  }

  /**
   * @param {string} work This names an algorithm, or is "" for the field or "crowd" for a crowd.
   * @returns {boolean}
   */
  asksFor(work) {
    return boxFor(work)?.checked ?? this.algorithms.includes(work);
  }

  /** @param {string} algorithm This is a name as for `asksFor`. */
  drop(algorithm) {
    Object.assign(boxFor(algorithm) ?? {}, {checked: false});
    this.choose(this.algorithms.filter((text) => text !== algorithm));
    this.onChange();
  }

  /** @returns {Record<string, string>} Those that are not as usual. */
  get rules() {
    return Object.fromEntries(this.fields
      .filter(({rule, field}) => ![rule.usual, ""].includes(field.value.trim()))
      .map(({rule, field}) => [rule.name, field.value.trim()]));
  }
}

/**
 * @param {string} work
 * @returns {?HTMLInputElement} The result is the box that asks for work that is no algorithm's.
 */
function boxFor(work) {
  return work === "" || work === "crowd" ? input(work || "field") : null;
}

/**
 * @param {RuleData} rule
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function addRuleField({name, help, choices, usual, value}) {
  const label = append(element("rules"), "label", name);
  label.title = help;
  if (choices.length === 0) {
    return Object.assign(append(label, "input"),
      {name, placeholder: usual.slice(0, 5), value: value === usual ? "" : value});
  }
  const select = append(label, "select");
  choices.forEach((choice) => append(select, "option", choice));
  return Object.assign(select, {name, value});
}
