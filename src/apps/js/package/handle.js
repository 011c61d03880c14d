import {call, requireIdle} from "./engine.js";
import {GridpathError} from "./error.js";

/** @type {FinalizationRegistry<{kind: string, address: number}>} */
const registry = new FinalizationRegistry(({kind, address}) => call(`${kind}_free`, address));

/** This owns an object in the engine's memory, until it is disposed of or collected. */
export class Handle {
  #kind;
  #address;

  /**
   * @param {"rules" | "finder" | "search" | "field" | "crowd"} kind
   * @param {number} address
   */
  constructor(kind, address) {
    this.#kind = kind;
    this.#address = address;
    registry.register(this, {kind, address}, this);
  }

  /** @returns {number} */
  get address() {
    if (this.#address === 0) {
      throw new GridpathError(`this ${this.#kind} has been disposed of`);
    }
    return this.#address;
  }

  dispose() {
    requireIdle();
    if (this.#address !== 0) {
      registry.unregister(this);
      call(`${this.#kind}_free`, this.#address);
      this.#address = 0;
    }
  }
}
