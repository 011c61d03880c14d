/**
 * This is the mode of a page without a server. Two clicks give a command, and run no search.
 * @implements {Mode}
 */
class SavedMode {
  /**
   * @param {CommandData} command
   * @param {?UnitList} units
   */
  constructor(command, units) {
    this.command = command;
    this.units = units;
    /** @type {Cell[]} */
    this.picks = [];
    /** @type {Action[]} */
    this.actions = [
      {keys: ["escape"], run: () => this.dropPicks()},
      {keys: ["n"], run: () => units?.pickNext(1)},
      {keys: ["p"], run: () => units?.pickNext(-1)},
      {keys: [], button: "download", run: () => this.download()},
    ];
    element("download").hidden = !command.download;
    this.writeCommand();
  }

  grab() {
    return null;
  }

  /** @param {Cell} cell A click picks a unit, or else sets the start and then the goal. */
  click(cell) {
    if (!this.units?.pickAt(cell)) {
      this.picks = this.picks.length === 1 ? [this.picks[0], cell] : [cell];
      this.writeCommand();
    }
  }

  dropPicks() {
    this.picks = [];
    this.units?.pick(null);
    this.writeCommand();
  }

  writeCommand() {
    const {text, download} = this.command;
    const [start, goal] = this.picks;
    if (goal) {
      showCommand(`${text} --from ${start} --to ${goal}`,
        download ? downloadNote(download.name) : "");
    } else {
      showCommand("", start ? `From ${start}; now click a goal.` :
        "Click a start and a goal to get their command.");
    }
  }

  async download() {
    const {download} = this.command;
    if (download) {
      saveFile(download.name, new Blob([await unpack(download.contents)], {type: "text/csv"}));
    }
  }

  /** @param {Brush} brush */
  paint(brush) {
    const picks = this.picks.map((corner, place) => ({corner, side: 1,
      name: ["--from", "--to"][place], colour: themeColour(["start", "goal"][place])}));
    picks.forEach(({corner, colour}) => brush.outline(corner, 1, colour, "ring"));
    paintNameTags(brush, [...picks, ...this.units?.nameTags ?? []]);
    this.units?.writeStates();
  }
}
