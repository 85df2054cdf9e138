import gsap from "gsap";
import { Container, Sprite, Texture } from "pixi.js";
import { sprite } from "./ui.ts";

export const CELL = 52;
export const KINDS = ["ruby", "emerald", "sapphire", "topaz", "amethyst"];

export class Piece extends Container {
  readonly kind: string;
  /** Takes the pointer for the whole cell, whatever the gem's shape. */
  readonly touchArea = new Sprite({
    texture: Texture.WHITE,
    anchor: 0.5,
    width: CELL,
    height: CELL,
    alpha: 0,
    eventMode: "static",
    cursor: "grab",
  });

  constructor(kind: string, column: number, row: number) {
    super({ x: centerOf(column), y: centerOf(row) });
    this.kind = kind;
    this.addChild(
      sprite(kind, { y: 3, tint: 0x000000, alpha: 0.4 }),
      sprite(kind),
      sprite("star", { x: -8, y: -9, scale: 0.5, rotation: Math.random() }),
      this.touchArea,
    );
  }

  async slideTo(column: number, row: number): Promise<void> {
    await gsap.to(this, { x: centerOf(column), y: centerOf(row), duration: 0.25 });
  }

  async pop(): Promise<void> {
    await gsap.to(this.scale, { x: 0, y: 0, duration: 0.2, ease: "back.in" });
    this.destroy({ children: true });
  }
}

export function centerOf(line: number): number {
  return (line + 0.5) * CELL;
}
