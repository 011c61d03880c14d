/**
 * Shows the page's data, and binds its controls.
 * @param {PageData} data
 * @param {(viewer: Viewer) => Promise<Mode>} startMode
 */
async function startPage(data, startMode) {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = prefersDark ? "dark" : "light";
  const map = await MapLayer.load(data.map);
  const viewer = new Viewer(data, map, await RuleLayers.load(data.rule_layers, map));
  viewer.ground = data.ground ? await MapLayer.load(data.ground, viewer.map) : null;
  viewer.mode = await startMode(viewer);
  bindActions(viewer, [...actionsOf(viewer), ...viewer.mode.actions]);
  bindTimeline(viewer.player);
  bindNotices();
  new ResizeObserver(() => viewer.refresh()).observe(element("panels"));
  viewer.paint();
  document.body.removeAttribute("aria-busy");
}
