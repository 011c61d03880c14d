// Errors and progress stand over the map. On a phone the map scrolls away, and they stay in sight.

function bindNotices() {
  addEventListener("scroll", () => document.body.classList.toggle(
    "scrolled", element("panels").getBoundingClientRect().top < 0));
}

/** @param {Show[]} shows Their notes are repeated for when the panels are out of sight. */
function repeatNotes(shows) {
  const notes = shows.filter(({note}) => note).map(({label, note}) => `${label}: ${note}`);
  setNotice(element("notes"), notes.join("\n"));
}
