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
 * @property {{costs: Packed, steps: Packed}} [layers]
 */

/**
 * @typedef {object} Answer
 * @property {string} command
 * @property {boolean} needs_download
 * @property {(SearchData | {label: string, refusal: string})[]} searches
 * @property {FieldData} [field]
 * @property {ReplayData | {label: string, refusal: string}} [crowd] Only the playground has one.
 * @property {?MapData} [ground]
 */

/** @typedef {{algorithm: string, fraction: ?number}} Progress The name is "" for the field. */

/**
 * A transport takes a request to whatever runs the searches, and brings back the reply. That is
 * null if the work was cancelled, or if there is no progress to report.
 * @typedef {(path: "answer" | "progress" | "cancel", body: object) => Promise<any>} Transport
 */

const PROGRESS_INTERVAL_MS = 200;

/** This sends questions to the engine, and displays the progress of a slow answer. */
class Engine {
  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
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
    const {tab, transport} = this;
    let isWaiting = true;
    const look = async () => {
      const progress = await transport("progress", {tab});
      if (isWaiting && progress) {
        const isWanted = isStillWanted(progress);
        this.showProgress(progress, isWanted);
        if (!isWanted) {
          await transport("cancel", {tab});
        }
      }
    };
    // A failed poll is ignored, since the question's own request reports a lost server.
    this.lookNow = () => look().catch(() => {});
    const timer = setInterval(this.lookNow, PROGRESS_INTERVAL_MS);
    try {
      return await transport("answer", {...question, tab});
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
