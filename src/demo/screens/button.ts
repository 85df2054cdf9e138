import { Container } from "pixi.js";
import { COLOR, createSprite, createText } from "../art.ts";

const LOOKS = {
  solid: { art: "button-solid", fill: COLOR.night },
  outline: { art: "button-outline", fill: COLOR.cyan },
} as const;

export class Button extends Container {
  constructor(caption: string, look: keyof typeof LOOKS, onPress: () => void) {
    super({ label: `${caption}Button`, eventMode: "static", cursor: "pointer" });
    const { art, fill } = LOOKS[look];
    const face = createSprite(art);
    this.addChild(face, createText(caption, 0, { fontSize: 24, letterSpacing: 2, fill }));
    this.on("pointerover", () => face.scale.set(1.06));
    this.on("pointerout", () => face.scale.set(1));
    this.on("pointertap", onPress);
  }
}
