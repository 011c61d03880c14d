/** The position in time, which all panels share. */
class Player {
  /**
   * @param {number} length The last step.
   * @param {() => void} onChange
   */
  constructor(length, onChange) {
    this.length = length;
    this.onChange = onChange;
    /** Between steps while it plays. */
    this.position = length;
    this.speed = 1;
    this.frame = 0;
  }

  /** @returns {number} */
  get step() {
    return Math.floor(this.position);
  }

  /** @returns {boolean} */
  get isPlaying() {
    return this.frame !== 0;
  }

  /** @param {number} step Where to pause. */
  seek(step) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.position = Math.min(Math.max(step, 0), this.length);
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

  /** @param {number} before The time of the frame before, in milliseconds. */
  playFrom(before) {
    this.frame = requestAnimationFrame((now) => {
      // A short show plays at six steps a second, and a long one in twenty seconds.
      const stepsPerSecond = this.speed * Math.max(6, this.length / 20);
      this.position += stepsPerSecond * Math.max(now - before, 0) / 1000;
      if (this.position < this.length) {
        this.playFrom(now);
      } else {
        this.seek(this.length);
      }
    });
    this.onChange();
  }
}
