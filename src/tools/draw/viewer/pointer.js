/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 6;
/** A finger or a pen slips further, so it may move this many pixels and still tap. */
const TAP_SLACK = 10;

/** This handles the mouse and touches on one panel. */
class PointerControl {
  /**
   * @param {Viewer} viewer
   * @param {Panel} panel
   */
  constructor(viewer, panel) {
    this.viewer = viewer;
    this.panel = panel;
    /** @type {Map<number, number[]>} The pixel of each pointer that is down. */
    this.grips = new Map();
    /** @type {?Gesture} */
    this.gesture = null;
    this.isClick = false;
  }

  bind() {
    const {canvas} = this.panel;
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => {
      this.abort();
      this.grips.delete(event.pointerId);
    });
    canvas.addEventListener("pointerleave", (event) => {
      // Lifting a finger counts as leaving, but the readout of the tapped cell should stay.
      if (event.pointerType !== "touch") {
        this.viewer.hover = null;
        this.viewer.refresh();
      }
    });
    // Without this, Chromium takes a quick drag for a fling, and swallows the next tap.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), {passive: false});
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.viewer.camera.zoomBy(Math.exp(-event.deltaY / 400), this.pixelOf(event));
      this.viewer.refresh();
    }, {passive: false});
  }

  /**
   * @param {MouseEvent} event
   * @returns {number[]}
   */
  pixelOf({clientX, clientY}) {
    const {left, top} = this.panel.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /**
   * @param {PointerEvent} event
   * @returns {number[]} Its pixel, to which the readout has moved.
   */
  point(event) {
    const pixel = this.pixelOf(event);
    Object.assign(this.viewer, {hover: {panel: this.panel, pixel}, cursor: null}).refresh();
    return pixel;
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button > 1) {
      return;  // The context menu would swallow its release.
    }
    const pixel = this.point(event);
    this.abort();
    this.grips.set(event.pointerId, pixel);
    this.panel.canvas.setPointerCapture(event.pointerId);
    this.isClick = this.grips.size === 1 && event.button === 0;
    if (this.isClick && !event.shiftKey) {
      this.gesture = this.viewer.mode?.grab(pixel) ?? null;
    }
  }

  /** @param {PointerEvent} event */
  move(event) {
    const {camera} = this.viewer;
    const grip = this.grips.get(event.pointerId);
    const isMouse = event.pointerType === "mouse";
    const mouseSlack = this.gesture ? 0 : CLICK_SLACK;
    const slack = isMouse ? mouseSlack : TAP_SLACK;
    if (grip && this.isClick && distance(grip, this.pixelOf(event)) < slack) {
      return;
    }
    const pixel = this.point(event);
    if (!grip) {
      return;
    }
    this.isClick = false;
    this.grips.set(event.pointerId, pixel);
    if (this.gesture) {
      this.gesture.move(camera.nearestCell(camera.toMap(pixel)));
      return;
    }
    camera.pan(pixel.map((place, axis) => (place - grip[axis]) / this.grips.size));
    const other = [...this.grips.values()].find((held) => held !== pixel);
    if (other) {
      const middle = pixel.map((place, axis) => (place + other[axis]) / 2);
      camera.zoomBy((distance(pixel, other) + 1) / (distance(grip, other) + 1), middle);
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    const cell = this.viewer.pointedCell;
    this.grips.delete(event.pointerId);
    if (this.gesture) {
      this.gesture.end();
    } else if (this.isClick && cell) {
      this.viewer.mode?.click(cell, event.shiftKey, event.pointerType !== "mouse");
    }
    this.gesture = null;
    this.isClick = false;
    this.viewer.refresh();
  }

  abort() {
    this.gesture?.abort();
    this.gesture = null;
    this.isClick = false;
  }
}
