import { Container, type FederatedPointerEvent, Graphics, type Point } from "pixi.js";
import { columnOf, deal, findMatches, randomKind, rowOf, SIZE } from "./layout.ts";
import { CELL, centerOf, Piece } from "./piece.ts";
import { sprite } from "./ui.ts";

export const BOARD_PIXELS = SIZE * CELL;
const DRAG_THRESHOLD = 16;

export class Board extends Container {
  busy = false;

  private readonly tiles = new Container();
  private readonly gems = new Container();
  private readonly pieces: Piece[];
  private readonly onMove: (gemsCleared: number) => void;
  private drag: { cell: number; from: Point } | undefined;

  constructor(onMove: (gemsCleared: number) => void) {
    super();
    this.onMove = onMove;
    this.pieces = deal().map((kind, cell) => this.addPiece(kind, columnOf(cell), rowOf(cell)));
    for (const cell of this.pieces.keys()) {
      const [column, row] = [columnOf(cell), rowOf(cell)];
      const tint = (column + row) % 2 ? 0x33276b : 0x403285;
      this.tiles.addChild(sprite("tile", { x: centerOf(column), y: centerOf(row), tint }));
    }
    this.tiles.cacheAsTexture(true);
    // New gems wait above the board, out of sight.
    const opening = new Graphics().roundRect(0, 0, BOARD_PIXELS, BOARD_PIXELS, 10).fill(0xffffff);
    this.gems.mask = opening;
    this.addChild(this.tiles, this.gems, opening);
  }

  private addPiece(kind: string, column: number, row: number): Piece {
    const piece = this.gems.addChild(new Piece(kind, column, row));
    const release = (): void => {
      this.drag = undefined;
    };
    piece.touchArea
      .on("pointerdown", ({ global }) => {
        if (!this.busy) this.drag = { cell: this.pieces.indexOf(piece), from: global.clone() };
      })
      .on("pointermove", (event) => this.followDrag(event))
      .on("pointerup", release)
      .on("pointerupoutside", release);
    return piece;
  }

  private followDrag({ global }: FederatedPointerEvent): void {
    if (!this.drag) return;
    const { cell, from } = this.drag;
    const [across, down] = [global.x - from.x, global.y - from.y];
    if (Math.hypot(across, down) < DRAG_THRESHOLD) return;
    this.drag = undefined;
    const isSideways = Math.abs(across) > Math.abs(down);
    const neighbor = cell + (isSideways ? Math.sign(across) : Math.sign(down) * SIZE);
    if (!this.pieces[neighbor] || (isSideways && rowOf(neighbor) !== rowOf(cell))) return;
    void this.play(cell, neighbor);
  }

  private async play(cell: number, neighbor: number): Promise<void> {
    this.busy = true;
    await this.swap(cell, neighbor);
    let cleared = 0;
    for (let matched = this.matches(); matched.length > 0; matched = this.matches()) {
      cleared += matched.length;
      await Promise.all(matched.map((piece) => piece.pop()));
      await this.refill();
    }
    if (cleared === 0) await this.swap(cell, neighbor);
    this.busy = false;
    if (cleared > 0) this.onMove(cleared);
  }

  private matches(): Piece[] {
    const cells = findMatches(this.pieces.map(({ kind }) => kind));
    return this.pieces.filter((_, cell) => cells.has(cell));
  }

  private async swap(cell: number, neighbor: number): Promise<void> {
    const [one, other] = [this.pieces[cell], this.pieces[neighbor]];
    if (!one || !other) return;
    this.pieces[cell] = other;
    this.pieces[neighbor] = one;
    await this.settle();
  }

  private async refill(): Promise<void> {
    for (let column = 0; column < SIZE; column++) {
      const stack = this.pieces.filter((gem, cell) => columnOf(cell) === column && !gem.destroyed);
      for (let row = -1; stack.length < SIZE; row--) {
        stack.unshift(this.addPiece(randomKind(), column, row));
      }
      for (const [row, piece] of stack.entries()) this.pieces[row * SIZE + column] = piece;
    }
    await this.settle();
  }

  private async settle(): Promise<void> {
    await Promise.all(this.pieces.map((piece, cell) => piece.slideTo(columnOf(cell), rowOf(cell))));
  }
}
