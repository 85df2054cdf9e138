import { Container, Sprite, type SpriteOptions, Text, Texture } from "pixi.js";

export const WIDTH = 640;
export const HEIGHT = 480;

export function sprite(alias: string, options: Partial<SpriteOptions> = {}): Sprite {
  return new Sprite({ texture: Texture.from(alias), anchor: 0.5, ...options });
}

export function caption(text: string, x: number, y: number, fontSize: number): Text {
  const style = { fontFamily: "Orbitron", fontWeight: "700", fontSize, fill: 0xffffff } as const;
  return new Text({ text, x, y, anchor: 0.5, style });
}

export function starfield(count: number): Container {
  const stars = new Container();
  for (let index = 0; index < count; index++) {
    const position = { x: Math.random() * WIDTH, y: Math.random() * HEIGHT };
    stars.addChild(sprite("star", { position, scale: 0.1 + Math.random() * 0.3, alpha: 0.4 }));
  }
  return stars;
}

export class Button extends Container {
  constructor(text: string, onPress: () => void) {
    super({ eventMode: "static", cursor: "pointer" });
    this.addChild(sprite("button"), caption(text, 0, 0, 26));
    this.on("pointertap", onPress);
  }
}
