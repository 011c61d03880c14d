// Errors and progress stand over the map. On a phone the map scrolls away, and they stay in sight.

function bindNotices() {
  addEventListener("scroll", () => document.body.classList.toggle(
    "scrolled", element("panels").getBoundingClientRect().top < 0));
}

/** @param {PanelAnimation[]} animations Their notes are repeated, as panels may be out of sight. */
function repeatNotes(animations) {
  const notes = animations.filter(({note}) => note).map(({label, note}) => `${label}: ${note}`);
  setNotice(element("notes"), notes.join("\n"));
}
