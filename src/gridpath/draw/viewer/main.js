/** The state of the page. */
class Viewer {
  /**
   * @param {PageData} data
   * @param {MapLayer} map
   * @param {Show[]} shows
   */
  constructor(data, map, shows) {
    this.command = data.command;
    this.ends = data.ends;
    this.stops = data.stops ?? [];
    this.map = map;
    this.camera = new Camera(map);
    const length = Math.max(0, ...shows.map((show) => show.length));
    this.player = new Player(length, () => this.refresh());
    this.panels = (shows.length > 0 ? shows : [null]).map(
      (show) => new Panel(show, element("panels")));
    /** @type {?{show: ?Show, pixel: number[]}} */
    this.hover = null;
    this.isStale = false;
  }

  /** Paints at the next frame, however often it is called before then. */
  refresh() {
    if (!this.isStale) {
      this.isStale = true;
      requestAnimationFrame(() => this.paint());
    }
  }

  paint() {
    const {player} = this;
    this.isStale = false;
    this.panels.forEach((panel) => panel.paint(this));
    /** @type {HTMLInputElement} */ (element("scrub")).value = String(player.step);
    element("play").textContent = player.isPlaying ? "Pause" : "Play";
    element("position").textContent = `${figure(player.step)} / ${figure(player.length)}`;
    const cell = this.hover && this.camera.cellAt(this.hover.pixel);
    if (cell) {
      const state = this.hover?.show?.describe(cell, player.step);
      const facts = [cell.join(), this.map.describe(cell), state];
      element("hover").textContent = facts.filter(Boolean).join(" · ");
    }
  }

  /** @param {Cell} cell The start, or after a start the goal. */
  pickEnd(cell) {
    this.ends = this.ends.length === 1 ? [this.ends[0], cell] : [cell];
    const [start, goal] = this.ends;
    element("command").textContent =
      goal ? `${this.command} --from ${start} --to ${goal}` : `From ${start}; now click a goal.`;
    this.refresh();
  }

  switchTheme() {
    const {dataset} = document.documentElement;
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    this.map.picture = this.map.render();
  }
}

/** @param {string[]} colours */
function fillLegend(colours) {
  for (const colour of colours) {
    const item = element("legend").appendChild(document.createElement("li"));
    item.textContent = colour === "dear" ? "costly" : colour;
    item.style.setProperty("--swatch", `var(--${colour})`);
  }
}

/**
 * @param {Content} content
 * @param {MapLayer} map
 * @returns {Promise<Show[]>}
 */
async function loadShows(content, map) {
  if (content.replay) {
    return [new ReplayShow(content.replay, map)];
  }
  return Promise.all(content.searches.map(async (search) =>
    new SearchShow(search, await SearchHistory.load(search.events, map.free.length), map)));
}

async function main() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = prefersDark ? "dark" : "light";
  /** @type {PageData} */
  const data = JSON.parse(element("data").textContent ?? "");
  const map = await MapLayer.load(data.map);
  const shows = await loadShows(data, map);
  const viewer = new Viewer(data, map, shows);
  const columns = shows.length === 4 ? 2 : Math.min(viewer.panels.length, 3);
  element("panels").style.setProperty("--columns", String(columns));
  fillLegend([...map.legend, ...shows[0]?.legend ?? []]);
  bindActions(viewer);
  bindTimeline(viewer.player);
  viewer.panels.forEach((panel) => bindPointer(viewer, panel));
  new ResizeObserver(() => viewer.refresh()).observe(element("panels"));
  viewer.paint();
  document.body.removeAttribute("aria-busy");
}

main();
