/**
 * Tells which of Phaser's classes an object is of. A build renames the classes, and games use the
 * `type` field for their own ends, so each class is known by a method that only it has.
 */
import { baseOf } from "../prototypes.ts";
import type { Game, GameObject, PhaserNode, Scene } from "./types.ts";

/** The first that fits counts. */
const METHODS = Object.entries({
  Container: "getBoundsTransformMatrix",
  Layer: "addChildCallback",
  Text: "updateText",
  BitmapText: "getTextBounds",
  Zone: "setRectangleDropZone",
  Graphics: "fillRoundedRect",
  TileSprite: "setTilePosition",
  NineSlice: "setSlices",
  Video: "loadURL",
  ParticleEmitter: "emitParticleAt",
  Blitter: "createFromCallback",
  DOMElement: "createFromHTML",
  TilemapLayer: "getTileAtWorldXY",
  Rope: "setHorizontal",
  Shader: "setRenderToTexture",
  Mesh: "addVertices",
  PointLight: "radius",
  Sprite: "playAfterRepeat",
  Image: "setCrop",
  Extern: "render",
});
const SHAPES = Object.entries({
  Arc: "setStartAngle",
  Star: "setInnerRadius",
  Line: "setLineWidth",
  Polygon: "smooth",
  Grid: "setAltFillStyle",
  IsoTriangle: "setReversed",
  IsoBox: "setFaces",
  Triangle: "setTo",
  Curve: "smoothness",
  Rectangle: "setSize",
});
const ELLIPSE = 1;

const games = new WeakSet<object>();
const known = new WeakMap<object, readonly string[]>();

export function noteGame(game: Game): void {
  games.add(game);
}

export function isGame(value: object): value is Game {
  return games.has(value);
}

export function isScene(value: object): value is Scene {
  return (value as Partial<Scene>).sys?.scene === value;
}

export function isGameObject(value: object): value is GameObject {
  return "renderFlags" in value && "willRender" in value;
}

export function typesOf(node: PhaserNode): readonly string[] {
  const prototype: object = Object.getPrototypeOf(node);
  let types = known.get(prototype);
  if (!types) {
    types = isGameObject(node)
      ? [...ownTypes(node), "GameObject"]
      : [isGame(node) ? "Game" : "Scene"];
    known.set(prototype, types);
  }
  return types;
}

export function is(node: PhaserNode, type: string): boolean {
  return typesOf(node).includes(type);
}

function ownTypes(node: GameObject): string[] {
  // A game's subclass may have a method of any name, so look at the first class that renders.
  const base = baseOf(node, "renderCanvas");
  const first = (table: [string, string][]): string[] =>
    table.find(([, method]) => method in base)?.slice(0, 1) ?? [];

  if ("setStrokeStyle" in base) {
    const isEllipse = (node as { geom?: { type?: number } }).geom?.type === ELLIPSE;
    return [...(isEllipse ? ["Ellipse"] : first(SHAPES)), "Shape"];
  }
  const [type] = first(METHODS);
  if (type === "Image" && "saveTexture" in node) return ["RenderTexture", type];
  if (type === "BitmapText" && "setDisplayCallback" in node) return ["DynamicBitmapText", type];
  return type ? [type] : [];
}
