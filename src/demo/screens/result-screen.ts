import { Container, type Sprite } from "pixi.js";
import { CENTER, FULL_TURN, randomBetween } from "../arena.ts";
import { COLOR, createSprite, createText, glow } from "../art.ts";
import type { MatchManager } from "../match-manager.ts";

const LOOKS = {
  victory: { headline: "VICTORY", note: "THE ARENA IS YOURS", color: COLOR.gold },
  defeat: { headline: "DEFEAT", note: "THE OVERSEER PREVAILS", color: COLOR.pink },
};
const GLITTER_COLORS = [COLOR.gold, COLOR.cyan, COLOR.pink, COLOR.white];
const GLITTER_PER_COLOR = 16;

/** Nothing here fades in: the first frame is the one that scripts capture. */
export class ResultScreen extends Container {
  private readonly rays = createSprite("rays", { scale: 1.35, blendMode: "add" });
  private readonly glitter = new Container<Sprite>({ label: "Glitter", blendMode: "add" });
  private readonly medal = createSprite("medal", { y: -104 });
  private readonly headline = createText("", -18, { fontSize: 72, letterSpacing: 8 });
  private readonly note = createText("", 34, { fontSize: 14, letterSpacing: 6, fill: COLOR.mist });
  private readonly score = createText("", 63, { fontSize: 20, letterSpacing: 3, fill: COLOR.cyan });

  constructor() {
    super({ label: "Result", position: CENTER, eventMode: "none" });
    this.headline.label = "Headline";
    for (const tint of GLITTER_COLORS) {
      for (let index = 0; index < GLITTER_PER_COLOR; index++) {
        this.glitter.addChild(createSprite("spark", { tint }));
      }
    }
    this.addChild(this.rays, this.glitter, createSprite("panel"), this.medal);
    this.addChild(this.headline, this.note, this.score);
  }

  announce({ Outcome, Score }: MatchManager): void {
    const hasWon = Outcome === "Victory";
    const { headline, note, color } = hasWon ? LOOKS.victory : LOOKS.defeat;
    this.headline.text = headline;
    Object.assign(this.headline.style, { fill: hasWon ? 0xfff2bd : COLOR.white }, glow(color));
    this.note.text = note;
    this.score.text = `SCORE ${Score}`;
    this.rays.tint = hasWon ? COLOR.orange : color;
    this.rays.rotation = 0;
    this.medal.visible = hasWon;
    this.glitter.visible = hasWon;
    for (const fleck of this.glitter.children) {
      const heading = randomBetween(0, FULL_TURN);
      const reach = randomBetween(0.55, 1);
      const size = randomBetween(0.25, 0.55);
      fleck.position.set(Math.cos(heading) * reach * 450, Math.sin(heading) * reach * 240);
      fleck.rotation = Math.atan2(fleck.y, fleck.x);
      fleck.scale.set(size * 2, size);
    }
  }

  update(seconds: number): void {
    this.rays.rotation += seconds * 0.2;
    for (const fleck of this.glitter.children) {
      fleck.x *= 1 + seconds * 0.15;
      fleck.y *= 1 + seconds * 0.15;
    }
  }
}
