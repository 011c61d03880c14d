import {load} from "gridpath";
import Phaser from "phaser";

const TILE = 32;
const TICK_MS = 150;
const LEVEL = [
  "................",
  "..####....###...",
  "..#.........#...",
  "..#..####...#...",
  ".....#..........",
  ".....#....####..",
  "..####.......#..",
  "................",
].map((row) => [...row].map((letter) => Number(letter === "#")));

const {Crowd} = await load();

class Level extends Phaser.Scene {
  crowd = Crowd.fromWalls(LEVEL, {moves: 4});
  /** @type {Map<number, Phaser.GameObjects.Arc>} */
  sprites = new Map();

  create() {
    const tiles = this.make.graphics();
    tiles.fillStyle(0xe8e4d8).fillRect(0, 0, TILE, TILE);
    tiles.fillStyle(0x44505c).fillRect(TILE, 0, TILE, TILE);
    tiles.generateTexture("tiles", 2 * TILE, TILE);
    const map = this.make.tilemap({data: LEVEL, tileWidth: TILE, tileHeight: TILE});
    map.createLayer(0, map.addTilesetImage("tiles") ?? []);

    const player = this.addUnit([0, 0], 0x1f77b4, {priority: 1});
    for (const post of [[15, 0], [15, 7], [7, 4]]) {
      this.crowd.chase(this.addUnit(post, 0xd62728, {period: 2}), player);
    }
    this.input.on("pointerdown", (/** @type {Phaser.Input.Pointer} */ {worldX, worldY}) => {
      const tile = map.getTileAtWorldXY(worldX, worldY);
      if (tile) {
        this.crowd.setGoal(player, tile);
      }
    });
    this.time.addEvent({delay: TICK_MS, loop: true, callback: () => this.tick()});
    this.events.once("destroy", () => this.crowd.dispose());
  }

  /**
   * @param {number[]} cell
   * @param {number} colour
   * @param {{priority?: number, period?: number}} traits
   */
  addUnit([x, y], colour, traits) {
    const unit = this.crowd.add([x, y], traits);
    this.sprites.set(unit, this.add.circle((x + 0.5) * TILE, (y + 0.5) * TILE, 12, colour));
    return unit;
  }

  tick() {
    this.crowd.step({budget: 5000});
    for (const [unit, sprite] of this.sprites) {
      const [x, y] = this.crowd.state(unit).at.map((cell) => (cell + 0.5) * TILE);
      this.tweens.add({targets: sprite, x, y, duration: TICK_MS});
    }
  }
}

export const game = new Phaser.Game({width: 16 * TILE, height: 8 * TILE, scene: Level});
