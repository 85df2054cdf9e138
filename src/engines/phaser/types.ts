/**
 * The members of Phaser that the adapter uses. Its own declarations cover one version each and leave
 * out private members, so these are written here for 3.60 to 4.
 */

import type { Matrix } from "../../page/platform/canvas2d/matrix.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Placement } from "./matrix.ts";

export type PhaserNode = Game | Scene | GameObject;

export interface Emitter {
  on(event: string, listener: () => void): void;
  once(event: string, listener: () => void): void;
  listenerCount(event: string): number;
}

export interface Game {
  canvas: HTMLCanvasElement | null;
  config: { clearBeforeRender: boolean };
  events: Emitter;
  input: InputManager;
  plugins: object;
  renderer: Renderer | null;
  scale: {
    baseSize: { width: number; height: number };
    transformX(pageX: number): number;
    transformY(pageY: number): number;
  };
  scene: { scenes: Scene[] };
  textures: {
    list: Record<string, { key: string; source: TextureSource[] }>;
    getPixelAlpha(x: number, y: number, key: string, frame: string | number): number | null;
  };
}

interface TextureSource {
  image: unknown;
  glTexture?: object;
  width: number;
  height: number;
}

export interface InputManager {
  enabled: boolean;
  mouse: { target: unknown } | null;
  hitTest(pointer: Point, among: GameObject[], camera: Camera, found: GameObject[]): GameObject[];
}

export interface Renderer {
  gl?: WebGLRenderingContext;
  contextLost?: boolean;
  snapshotState: { callback: unknown };
  /** Phaser 3. */
  pipelines?: Record<"pipelines" | "postPipelineClasses", { keys(): string[] } | undefined>;
  /** Phaser 4. */
  renderNodes?: Record<"_nodes" | "_nodeConstructors", object>;
  /** The emitter's own table, which alone tells whose each listener is. */
  _events: Record<string, { context: object } | { context: object }[] | undefined>;
  preRender(): void;
  render(scene: Scene, children: GameObject[], camera: Camera): void;
  postRender(): void;
}

export interface Scene {
  sys: {
    scene: Scene;
    game: Game;
    settings: { key: string; status: number; visible: boolean };
    events: Emitter;
    displayList: DisplayList;
    cameras: { cameras: Camera[]; getCamerasBelowPointer(pointer: Point): Camera[] };
    input?: Emitter & { _list: GameObject[]; isActive(): boolean };
    make: { container(config: object, addToScene: boolean): GameObject };
    matterPhysics?: { world?: MatterWorld };
  };
}

export type MatterWorld = Record<"has" | "add" | "remove", (body: object) => unknown>;

/** A scene's list of objects, or a layer. */
export interface DisplayList {
  scene: Scene;
  list: GameObject[];
  sortChildrenFlag: boolean;
  depthSort(): void;
}

export interface Masked {
  mask?: { geometryMask?: GameObject; bitmapMask?: GameObject; invertAlpha: boolean } | null;
  /** Phaser 4 on WebGL, where a mask is a filter. */
  filters?: Partial<Record<"internal" | "external", { list: Filter[] }>> | null;
  renderFilters?: boolean;
  filtersAutoFocus?: boolean;
  filtersFocusContext?: boolean;
}

export interface Filter {
  active: boolean;
  renderNode: string;
  glTexture?: object;
  maskGameObject?: GameObject | null;
  invert?: boolean;
  viewCamera?: Camera;
}

export interface Camera extends Emitter, Masked {
  id: number;
  visible: boolean;
  alpha: number;
  x: number;
  y: number;
  width: number;
  height: number;
  scrollX: number;
  scrollY: number;
  matrix: { matrix: Matrix };
  /** Phaser 4. Unlike `matrix` in Phaser 3, it includes the scroll. */
  matrixCombined?: { matrix: Matrix };
  backgroundColor: { alphaGL: number };
  fadeEffect: { isRunning: boolean; isComplete: boolean; alpha: number };
  renderList: GameObject[];
  _follow: unknown;
  _maskCamera?: Camera;
  preRender(): void;
}

export interface Frame {
  name: string | number;
  texture: { key: string };
  source: { image: unknown };
  customPivot: boolean;
  x: number;
  y: number;
  cutWidth: number;
  cutHeight: number;
  realWidth: number;
  realHeight: number;
}

/** What every game object may have. Each kind's own members are declared where they are read. */
export interface GameObject extends Placement, Emitter, Masked {
  /** These two are Phaser 4's. */
  _renderSteps?: unknown[] | null;
  customRenderNodes?: object | null;
  /** Undefined once it is destroyed. */
  scene: Scene;
  name: unknown;
  displayList: DisplayList | null;
  parentContainer: (GameObject & ContainerMethods) | null;
  cameraFilter: number;
  input?: {
    enabled: boolean;
    hitArea: Record<string, number | undefined>;
    hitAreaCallback(area: unknown, x: number, y: number, object: GameObject): boolean;
  } | null;
  body?: { enable?: boolean } | null;
  visible?: boolean;
  alpha?: number;
  blendMode?: number;
  scrollFactorX?: number;
  scrollFactorY?: number;
  width?: number;
  height?: number;
  displayOriginX?: number;
  displayOriginY?: number;
  flipX?: boolean;
  flipY?: boolean;
  isCropped?: boolean;
  frame?: Frame;
  willRender(camera: Camera): boolean;
  addToDisplayList(list: DisplayList): void;
  removeFromDisplayList(): void;
  destroy(): void;
}

export interface ContainerMethods {
  list: GameObject[];
  exclusive: boolean;
  add(child: GameObject): void;
  remove(child: GameObject): void;
}
