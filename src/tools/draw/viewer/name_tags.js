const TAG_HEIGHT = 16;
/** A name tag may stand at most this many rows away from the square that it names. */
const TAG_ROWS = 6;

/** @typedef {{corner: Cell, side: number, name: string, colour: string}} NameTag */
/** @typedef {{x: number, y: number, width: number, height: number}} PixelBox x,y is its centre. */

/**
 * @param {PixelBox} one
 * @param {PixelBox} other
 * @returns {boolean}
 */
function boxesOverlap(one, other) {
  return 2 * Math.abs(one.x - other.x) < one.width + other.width &&
    2 * Math.abs(one.y - other.y) < one.height + other.height;
}

/**
 * @param {PixelBox} mark This is the box of the unit that the tag names.
 * @param {number} width This is the tag's width in pixels.
 * @param {number[]} room This is the panel's width and height.
 * @returns {PixelBox[]} The result lists where the tag may stand in the panel, best first.
 */
function placesForTag(mark, width, room) {
  const aside = (mark.width + width) / 2 + 1;
  const centres = [];
  for (let row = 0; row < TAG_ROWS; ++row) {
    const away = mark.height / 2 + (row + 0.5) * (TAG_HEIGHT + 1);
    centres.push([mark.x, mark.y - away], [mark.x, mark.y + away]);
    if (row === 0) {
      centres.push([mark.x + aside, mark.y], [mark.x - aside, mark.y]);
    }
  }
  return centres
    .filter(([, y]) => y >= TAG_HEIGHT / 2 && y <= room[1] - TAG_HEIGHT / 2)
    .map(([x, y]) => ({x: clamp(x, width / 2, room[0] - width / 2), y, width, height: TAG_HEIGHT}));
}

/**
 * Writes each name where it covers no other, and if possible none of the named squares. A line
 * leads to a tag that had to move away. A name for which there is no room is left out.
 * @param {Brush} brush
 * @param {NameTag[]} tags
 */
function paintNameTags(brush, tags) {
  const {context, camera} = brush;
  context.save();
  context.resetTransform();
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, {textAlign: "center", textBaseline: "middle"});
  context.font = "bold 12px sans-serif";
  const marks = tags.map(({corner, side}) => {
    const [x, y] = camera.toPixel(brush.middleOf(corner, side));
    const width = Math.max(0.9 * side * camera.scale, 16);
    return {x, y, width, height: width};
  });
  const [width, height] = camera.size;
  /** @type {Map<PixelBox, NameTag>} */
  const placed = new Map();
  marks.forEach((mark, number) => {
    const {name, colour} = tags[number];
    const free = placesForTag(mark, context.measureText(name).width + 6, camera.size).filter(
      (place) => ![...placed.keys()].some((other) => boxesOverlap(place, other)));
    const box = free.find((place) => !marks.some((other) => boxesOverlap(place, other))) ?? free[0];
    if (box && boxesOverlap(mark, {x: width / 2, y: height / 2, width, height})) {
      placed.set(box, tags[number]);
      context.strokeStyle = colour;
      paintLeader(context, mark, box);
    }
  });
  Object.assign(context, {strokeStyle: themeColour("page"), lineWidth: 4});
  for (const [{x, y}, {name, colour}] of placed) {
    context.fillStyle = colour;
    context.strokeText(name, x, y);
    context.fillText(name, x, y);
  }
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {PixelBox} mark
 * @param {PixelBox} tag
 */
function paintLeader(context, mark, tag) {
  if (Math.abs(tag.y - mark.y) > mark.height / 2 + TAG_HEIGHT) {
    const down = Math.sign(tag.y - mark.y);
    context.beginPath();
    context.moveTo(mark.x, mark.y + down * mark.height / 2);
    context.lineTo(tag.x, tag.y - down * TAG_HEIGHT / 2);
    Object.assign(context, {lineWidth: 1}).stroke();
  }
}
