/**
 * @param {Viewer} viewer
 * @param {Content} content
 * @returns {Promise<Mode>}
 */
async function startMode(viewer, {live, replay, searches = [], command = {text: ""}}) {
  if (live) {
    const mode = new LiveMode(viewer, live, callServer);
    mode.start();
    return mode;
  }
  const animation = replay && new ReplayAnimation(replay, viewer.map);
  viewer.present(animation ? [animation] : await loadRace(searches, viewer.map));
  return new SavedMode(command, animation ? new UnitList(viewer, animation) : null);
}

function main() {
  /** @type {PageData} */
  const data = JSON.parse(element("data").textContent ?? "");
  startPage(data, (viewer) => startMode(viewer, data));
}

main();
