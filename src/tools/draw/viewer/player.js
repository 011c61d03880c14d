/** This holds the playback position, which all panels share. */
class Player {
  /** @param {() => void} onChange */
  constructor(onChange) {
    /** This holds 0, and then the last step of each animation in rising order. */
    this.finishes = [0];
    this.onChange = onChange;
    /** The position is in steps, and is fractional during playback. */
    this.position = 0;
    this.speed = 1;
    this.frame = 0;
  }

  /** @param {number[]} lengths These are the animations' lengths. The player goes to the end. */
  load(lengths) {
    this.finishes = [...new Set([0, ...lengths])].sort((a, b) => a - b);
    this.seek(this.length);
  }

  /** @returns {number} The last step. */
  get length() {
    return this.finishes[this.finishes.length - 1];
  }

  /** @returns {number} */
  get step() {
    return Math.floor(this.position);
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.frame !== 0;
  }

  /** @param {number} step The player pauses at this step. */
  seek(step) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.position = clamp(step, 0, this.length);
    this.onChange();
  }

  toggle() {
    if (this.isPlaying) {
      this.seek(this.step);
      return;
    }
    this.position = this.position < this.length ? this.position : 0;
    this.playFrom(performance.now());
  }

  /**
   * Each stretch from one finish to the next gets the same time, so that a quick search can be
   * watched beside a slow one. None plays at under six steps a second.
   * @param {number} seconds
   */
  advance(seconds) {
    const {finishes} = this;
    const next = finishes.findIndex((finish) => finish > this.position);
    if (next > 0) {
      const stretchSeconds = Math.max(20 / (finishes.length - 1), 5);
      const pace = Math.max(6, (finishes[next] - finishes[next - 1]) / stretchSeconds);
      this.position = Math.min(this.position + this.speed * pace * seconds, finishes[next]);
    }
  }

  /** @param {number} before This is the time of the previous frame, in milliseconds. */
  playFrom(before) {
    this.frame = requestAnimationFrame((now) => {
      this.advance(Math.max(now - before, 0) / 1000);
      if (this.position < this.length) {
        this.playFrom(now);
      } else {
        this.seek(this.length);
      }
    });
    this.onChange();
  }
}
