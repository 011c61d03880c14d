/**
 * @param {Viewer} viewer
 * @param {Content} content
 * @returns {Promise<Mode>}
 */
async function startMode(viewer, {live, replay, searches = [], command = {text: ""}}) {
  if (live) {
    const mode = new LiveMode(viewer, live);
    viewer.present([]);
    mode.start();
    return mode;
  }
  const animation = replay && new ReplayAnimation(replay, viewer.map);
  viewer.present(animation ? [animation] : await loadRace(searches, viewer.map));
  return new SavedMode(command, animation ? new UnitList(viewer, animation) : null);
}

async function main() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = prefersDark ? "dark" : "light";
  /** @type {PageData} */
  const data = JSON.parse(element("data").textContent ?? "");
  const map = await MapLayer.load(data.map);
  const viewer = new Viewer(data, map, await RuleLayers.load(data.rule_layers, map));
  viewer.ground = data.ground ? await MapLayer.load(data.ground, viewer.map) : null;
  viewer.mode = await startMode(viewer, data);
  bindActions(viewer, [...actionsOf(viewer), ...viewer.mode.actions]);
  bindTimeline(viewer.player);
  bindNotices();
  new ResizeObserver(() => viewer.refresh()).observe(element("panels"));
  viewer.paint();
  document.body.removeAttribute("aria-busy");
}

main();
