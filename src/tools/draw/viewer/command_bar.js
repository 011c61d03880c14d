// This file shows the shell command at the foot of the page, and offers its map for download.

/**
 * @param {string} command
 * @param {string} note
 */
function showCommand(command, note) {
  element("command").textContent = command;
  element("command-note").textContent = note;
  input("copy").disabled = command === "";
}

/**
 * Copies the command, even where `navigator.clipboard` is missing, as it is under plain HTTP.
 * @param {string} command
 * @returns {Promise<boolean>} False means that the command is left selected for the user to copy.
 */
async function writeToClipboard(command) {
  try {
    await navigator.clipboard.writeText(command);
    return true;
  } catch {
    getSelection()?.selectAllChildren(element("command"));
    return document.execCommand("copy");
  }
}

async function copyCommand() {
  const command = element("command").textContent;
  if (command) {
    element("copy").textContent = await writeToClipboard(command) ? "Copied" : "Selected";
    setTimeout(() => element("copy").replaceChildren("Copy"), 1500);
  }
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
function saveFile(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * @param {string} name
 * @returns {string}
 */
function downloadNote(name) {
  return `Download the map first, as ${name}.`;
}
