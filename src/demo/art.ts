import { Assets, Sprite, type SpriteOptions, Text, type TextStyleOptions } from "pixi.js";

const BACKDROPS = ["arena", "flash", "rays", "panel", "button-solid", "button-outline"] as const;
const SHIPS = ["player", "drone", "dart", "boss-blades", "boss-hull", "boss-eye"] as const;
const DETAILS = ["bolt", "orb", "spark", "ring", "medal"] as const;
const FONT_FAMILY = "Orbitron";

export type ArtName = (typeof BACKDROPS | typeof SHIPS | typeof DETAILS)[number];

export const COLOR = {
  cyan: 0x6fe6ff,
  gold: 0xffd25e,
  pink: 0xff5fa8,
  orange: 0xffa132,
  violet: 0xc97bff,
  mist: 0xb9c4f5,
  night: 0x090b26,
  white: 0xffffff,
} as const;

export async function loadArt(): Promise<void> {
  const assets = [...BACKDROPS, ...SHIPS, ...DETAILS].map((alias) => ({
    alias,
    src: `${import.meta.env.BASE_URL}art/${alias}.svg`,
  }));
  // The stylesheet declares the font, so the canvas and the HUD share one face.
  await Promise.all([Assets.load(assets), document.fonts.load(`700 16px ${FONT_FAMILY}`)]);
}

/** Anchored at its center. */
export function createSprite(name: ArtName, options: Partial<SpriteOptions> = {}): Sprite {
  return new Sprite({ texture: Assets.get(name), anchor: 0.5, ...options });
}

/** Anchored at its center. Keep to ASCII: a glyph the font lacks would come from the system. */
export function createText(text: string, y: number, style: TextStyleOptions): Text {
  return new Text({
    text,
    y,
    anchor: 0.5,
    roundPixels: true,
    style: { fontFamily: FONT_FAMILY, fontWeight: "700", fill: COLOR.white, ...style },
  });
}

export function glow(color: number): TextStyleOptions {
  return { padding: 28, dropShadow: { color, blur: 20, distance: 0, alpha: 0.9 } };
}
