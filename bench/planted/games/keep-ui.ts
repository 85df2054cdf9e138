import { Container, Graphics, Text } from "pixi.js";

export function caption(text: string, x: number, y: number, fontSize = 20) {
  return new Text({ text, x, y, anchor: 0.5, style: { fill: 0xffffff, fontSize } });
}

export function button(text: string, x: number, y: number, press: () => void) {
  const plate = new Graphics().roundRect(-70, -20, 140, 40, 8).fill(0x7a5230);
  const children = [plate, caption(text, 0, 0)];
  return new Container({ x, y, children, eventMode: "static" }).on("pointertap", press);
}
