/**
 * @typedef {"bad_input" | "outside_map" | "unsupported" | "too_large" | "bad_index" | "cancelled" |
 *     "system" | "out_of_memory"} ErrorKind
 */

/** Every call throws this for bad input, and has then changed nothing. */
export class GridpathError extends Error {
  /**
   * @param {string} message
   * @param {ErrorKind} kind
   */
  constructor(message, kind = "bad_input") {
    super(message);
    this.name = "GridpathError";
    /** This tells failures apart for a program. */
    this.kind = kind;
  }
}
