/**
 * This takes the page's questions to the engine, which runs in a worker so that the page stays
 * responsive. A busy worker reads no messages, so it is cancelled by starting another.
 */
class WorkerTransport {
  /**
   * @param {string} script This is the text of the worker's program.
   * @param {CostGrid} grid
   */
  constructor(script, grid) {
    this.address = URL.createObjectURL(new Blob([script], {type: "text/javascript"}));
    this.grid = grid;
    /** @type {?Worker} This is started by the next request. */
    this.worker = null;
    /** @type {?Progress} */
    this.progress = null;
    /** @type {{resolve: (reply: unknown) => void, reject: (error: Error) => void}[]} */
    this.waiting = [];
  }

  /** @returns {Worker} */
  start() {
    const worker = new Worker(this.address);
    worker.onmessage = ({data: {progress, reply, error}}) => {
      this.progress = progress ?? null;
      if (error !== undefined) {
        this.waiting.shift()?.reject(new Error(error));
      } else if (!progress) {
        this.waiting.shift()?.resolve(reply);
      }
    };
    worker.onerror = ({message}) => {
      this.waiting.splice(0).forEach(({reject}) => reject(new Error(message)));
      this.cancel();
    };
    worker.postMessage({grid: this.grid});
    return worker;
  }

  /**
   * @param {"answer" | "menus" | "ends"} job
   * @param {object} [question]
   * @returns {Promise<any>} The result is null if the job is cancelled.
   */
  request(job, question) {
    this.worker = this.worker ?? this.start();
    this.worker.postMessage({job, question});
    return new Promise((resolve, reject) => this.waiting.push({resolve, reject}));
  }

  cancel() {
    this.worker?.terminate();
    this.worker = this.progress = null;
    this.waiting.splice(0).forEach(({resolve}) => resolve(null));
  }

  /** @param {CostGrid} grid Later questions are about this map. */
  useMap(grid) {
    this.cancel();
    this.grid = grid;
  }

  /** @type {Transport} */
  async send(path, body) {
    if (path === "cancel") {
      this.cancel();
    }
    return path === "answer" ? this.request(path, body) : this.progress;
  }
}
