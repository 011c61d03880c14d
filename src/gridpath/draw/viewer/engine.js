/**
 * @typedef {object} Question
 * @property {number[][]} edits Runs of cells; JSON writes a wall's infinite cost as null.
 * @property {Record<string, string>} rules
 * @property {string[]} algorithms
 * @property {Cell} start
 * @property {Cell} goal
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
 * @property {{costs: string, steps: string}} [layers]
 */

/**
 * @typedef {object} Answer
 * @property {string} command
 * @property {boolean} needs_download
 * @property {(SearchData | {label: string, refusal: string})[]} searches
 * @property {FieldData} [field]
 * @property {MapData} [ground]
 */

/** @typedef {{algorithm: string, fraction: ?number}} Progress The field has no algorithm. */

const PROGRESS_INTERVAL_MS = 200;
const STATUS_CANCELLED = 409;

/**
 * @param {string} path Below the page's own address, which has the token.
 * @param {object} [body]
 * @returns {Promise<?Response>} Nothing if it was cancelled.
 */
async function callServer(path, body) {
  const response = await fetch(path, body && {method: "POST", body: JSON.stringify(body)}).catch(
    () => Promise.reject(new Error("gridpath view does not answer; it may have been ended")));
  if (!response.ok && response.status !== STATUS_CANCELLED) {
    throw new Error(await response.text());
  }
  return response.ok ? response : null;
}

/** Asks the server, and shows how far it is with a slow answer. */
class Engine {
  constructor() {
    /** @type {?Progress} */
    this.progress = null;
  }

  /**
   * @param {Question} question
   * @param {(progress: Progress) => boolean} isStillWanted
   * @returns {Promise<?Answer>} Nothing if it was cancelled.
   */
  async ask(question, isStillWanted) {
    let isWaiting = true;
    const look = async () => {
      const progress = await (await callServer("progress"))?.json();
      if (isWaiting) {
        const isWanted = isStillWanted(progress);
        this.showProgress(progress, isWanted);
        if (!isWanted) {
          await callServer("cancel", {});
        }
      }
    };
    // If the server is gone, the question itself says so.
    const timer = setInterval(() => look().catch(() => {}), PROGRESS_INTERVAL_MS);
    try {
      return await (await callServer("answer", question))?.json() ?? null;
    } finally {
      isWaiting = false;
      clearInterval(timer);
      this.showProgress(null);
    }
  }

  /**
   * @param {?Progress} progress
   * @param {boolean} isWanted A preparation may take a while to hear that it is not.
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
