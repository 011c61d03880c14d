/**
 * @typedef {object} Question
 * @property {number[][]} edits Each edit is [first cell, count, cost]; a wall's cost is null.
 * @property {Record<string, string>} rules
 * @property {string[]} algorithms
 * @property {Cell} start
 * @property {Cell[]} goals
 * @property {boolean} smooth
 * @property {boolean} field
 * @property {boolean} [events] Asks for what the timeline plays.
 * @property {boolean} [layers] Asks for the ground and the field's tables.
 */

/**
 * @typedef {object} FieldData
 * @property {number} reached
 * @property {?number} cost
 * @property {Cell[]} path
 * @property {string} [note] Why there is no path.
 * @property {{costs: string, steps: string}} [layers]
 */

/**
 * @typedef {object} Answer
 * @property {string} command
 * @property {boolean} needs_download
 * @property {(SearchData | {label: string, refusal: string})[]} searches
 * @property {FieldData} [field]
 * @property {?MapData} [ground]
 */

/** @typedef {{algorithm: string, fraction: ?number}} Progress The name is "" for the field. */

const PROGRESS_INTERVAL_MS = 200;
const STATUS_CANCELLED = 409;
const SERVER_GONE =
  "gridpath view does not answer; it may have been ended. Download map still saves your edits.";

/**
 * @param {string} path The path is relative to the page's address, which has the token.
 * @param {object} body
 * @returns {Promise<?Response>} Nothing if it was cancelled.
 */
async function callServer(path, body) {
  const response = await fetch(path, {method: "POST", body: JSON.stringify(body)}).catch(
    () => Promise.reject(new Error(SERVER_GONE)));
  if (!response.ok && response.status !== STATUS_CANCELLED) {
    throw new Error(await response.text());
  }
  return response.ok ? response : null;
}

/** This sends questions to the server, and displays the progress of a slow answer. */
class Engine {
  constructor() {
    /** @type {?Progress} */
    this.progress = null;
    /** By this name the server tells the work of this tab from that of others. */
    this.tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
    /** This polls the latest question's progress, and cancels the question if it is outdated. */
    this.lookNow = () => {};
  }

  /**
   * @param {Question} question
   * @param {(progress: Progress) => boolean} isStillWanted
   * @returns {Promise<?Answer>} Nothing if it was cancelled.
   */
  async ask(question, isStillWanted) {
    const {tab} = this;
    let isWaiting = true;
    const look = async () => {
      const progress = await (await callServer("progress", {tab}))?.json();
      if (isWaiting && progress) {
        const isWanted = isStillWanted(progress);
        this.showProgress(progress, isWanted);
        if (!isWanted) {
          await callServer("cancel", {tab});
        }
      }
    };
    // A failed poll is ignored, since the question's own request reports a lost server.
    this.lookNow = () => look().catch(() => {});
    const timer = setInterval(this.lookNow, PROGRESS_INTERVAL_MS);
    try {
      return await (await callServer("answer", {...question, tab}))?.json() ?? null;
    } finally {
      isWaiting = false;
      clearInterval(timer);
      this.showProgress(null);
    }
  }

  /**
   * @param {?Progress} progress
   * @param {boolean} isWanted This is false after a cancel, which a plugin may be slow to obey.
   */
  showProgress(progress, isWanted = true) {
    this.progress = progress;
    element("progress").hidden = progress === null;
    if (progress) {
      const {algorithm, fraction} = progress;
      const verb = fraction === null ? "Running" : "Preparing";
      element("doing").textContent =
        `${isWanted ? verb : "Cancelling"} ${algorithm || "the field"}`;
      if (fraction === null) {
        element("done").removeAttribute("value");
      } else {
        element("done").setAttribute("value", String(fraction));
      }
    }
  }
}
