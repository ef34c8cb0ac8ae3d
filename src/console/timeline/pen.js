// A pen for charts, which fill the whole of their canvas.

import { Pen } from "../widgets/pen.js";

export class ChartPen extends Pen {
  width = 0;
  height = 0;

  clear() {
    this.width = this.context.canvas.clientWidth;
    this.height = this.context.canvas.clientHeight;
    super.clear(this);
  }

  /** Begins a path. @param {string} colour in the palette */
  ink(colour, alpha = 1) {
    this.context.globalAlpha = alpha;
    return this.use(colour);
  }

  /** Draws with all outside these pixels cut off.
   * @param {number} left @param {number} right @param {() => void} draw */
  between(left, right, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, 0, right - left, this.height);
    this.context.clip();
    draw();
    this.context.restore();
  }
}
