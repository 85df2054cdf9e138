/**
 * Pixi 7's objects have most of the members of Pixi 8's, which is why the two adapters share so much
 * code. These types add the members that only Pixi 7 has.
 */
import type { Container, Matrix, PointData, Renderer, Texture } from "pixi.js";
import type { Rect } from "../../../protocol/image.ts";

export type OldTexture = Pick<Texture, "frame" | "orig" | "trim" | "destroy"> & {
  _uvs: Texture["uvs"];
  textureCacheIds: string[];
  baseTexture: {
    resolution: number;
    textureCacheIds: string[];
    resource?: { source?: object; url?: string; src?: string } | null;
  } | null;
};

export interface Transform {
  _parentID: number;
  _worldID: number;
  updateTransform(parent: Transform): void;
}

export interface Geometry {
  buffers: { data: ArrayLike<number> }[];
  bounds: { minX: number; minY: number; maxX: number; maxY: number };
  graphicsData: { fillStyle: { alpha: number; texture: OldTexture } }[];
  containsPoint(point: PointData): boolean;
}

/** Which of these a node has depends on its class. */
interface OldMembers {
  transform: Transform;
  _tempDisplayObjectParent: OldNode;
  worldAlpha: number;
  _boundsID: number;
  isSprite: boolean;
  _texture: OldTexture;
  _anchor: PointData;
  _geometry: Geometry;
  geometry: Geometry;
  shader: { texture?: OldTexture };
  text: unknown;
  containsPoint(global: PointData): boolean;
  updateText(onlyIfDirty: boolean): void;
  validate(): void;
  finishPoly(): void;
}

export type OldNode = Container & OldMembers;

export function old(node: Container): OldNode {
  return node as OldNode;
}

export interface OldRenderOptions {
  renderTexture?: OldTexture;
  clear?: boolean;
  transform?: Matrix;
  skipUpdateTransform?: boolean;
}

export type OldRenderer = Renderer & {
  objectRenderer: { render(container: Container, options?: OldRenderOptions): void };
  textureGenerator: {
    generateTexture(node: Container, options: { region: Rect; resolution: number }): OldTexture;
  };
};
