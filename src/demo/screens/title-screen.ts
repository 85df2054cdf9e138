import { Container } from "pixi.js";
import { CENTER } from "../arena.ts";
import { COLOR, createSprite, createText, glow } from "../art.ts";
import { Button } from "./button.ts";

export interface TitleActions {
  play(): void;
  watch(): void;
}

const EMBLEM_Y = -135;
const BUTTON_Y = 110;
const HINT = "WASD or arrows, and Space. Or hold the pointer.";

export class TitleScreen extends Container {
  private readonly blades = createSprite("boss-blades", { y: EMBLEM_Y });
  private readonly playButton: Button;
  private readonly watchButton: Button;

  constructor({ play, watch }: TitleActions) {
    super({ label: "Title", position: CENTER });
    this.playButton = new Button("Play", "solid", play);
    this.playButton.position.set(-110, BUTTON_Y);
    this.watchButton = new Button("Watch", "outline", watch);
    this.watchButton.position.set(110, BUTTON_Y);
    this.addChild(
      this.blades,
      createSprite("boss-hull", { y: EMBLEM_Y }),
      createSprite("boss-eye", { y: EMBLEM_Y }),
      createSprite("drone", { x: 190, y: -160, rotation: 2.7 }),
      createSprite("dart", { x: 255, y: -105, rotation: 3 }),
      createSprite("player", { x: -270, y: -95, rotation: -0.15 }),
      createSprite("bolt", { x: -200, y: -106, rotation: -0.15 }),
      createSprite("bolt", { x: -135, y: -116, rotation: -0.15 }),
      createText("NOVA ARENA", 0, { fontSize: 68, letterSpacing: 6, ...glow(0x27a7ff) }),
      createText("THE SAMEFRAME DEMO", 50, { fontSize: 14, letterSpacing: 7, fill: COLOR.pink }),
      this.playButton,
      this.watchButton,
      createText(HINT, 162, { fontSize: 13, letterSpacing: 1, fill: COLOR.mist }),
    );
  }

  update(seconds: number): void {
    this.blades.rotation += seconds * 0.5;
  }
}
