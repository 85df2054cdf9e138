/**
 * Works out which scenes are on the screen. A renderer owns no scene, so they are whatever the game
 * has passed to `render` in its latest frame.
 *
 * With post-processing, only a rectangle goes to the screen. So each render target remembers the
 * scenes that went into it, and a rectangle passes on those of the textures that it reads. Mirrors,
 * shadows and picking buffers also render the scene, with other cameras, but never arrive that way.
 */

import type {
  ArrayCamera,
  Camera,
  Matrix4,
  Mesh,
  Object3D,
  Plane,
  Texture,
  WebGLRenderer,
} from "three";
import { overlap, placedIn } from "../../common/rect.ts";
import { NO_BOX, type Rect, WHOLE } from "../../protocol/image.ts";
import { texturesOf } from "./materials.ts";

/** One scene seen through one camera. Rectangles are in fractions of the canvas. */
export interface Pass {
  root: Object3D;
  camera: Camera;
  layers: number;
  viewport: Rect;
  /** The part of the viewport that the scissor leaves. */
  opening: Rect;
  /** The renderer's clipping planes, and whether those of materials count too. */
  planes: Plane[];
  clipsLocally: boolean;
  /** It hides all that was drawn before in its opening. */
  isOpaque: boolean;
  /** The camera as it was then. */
  drawn: Record<"world" | "projection", Matrix4>;
  /** The game moves this camera between passes, so only `drawn` is true of this one. */
  isBorrowed?: boolean;
}

interface Contents {
  frame: number;
  passes: Pass[];
}

type Corners = Record<"x" | "y" | "z" | "w", number>;

/** The renderer's getters copy into what they are given. This makes them return their own. */
const ITSELF = { copy: (value: Corners): Corners => value } as never;
const held = new WeakMap<Texture, Contents>();

/** The scenes that have been rendered into a texture. */
export function passesIn(texture: Texture): readonly Pass[] {
  return held.get(texture)?.passes ?? [];
}

export class Passes {
  readonly #renderer: WebGLRenderer;
  #screen: Contents = { frame: -1, passes: [] };
  #offScreen: Contents = { frame: -1, passes: [] };

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  /** From the back to the front. */
  get shown(): readonly Pass[] {
    return this.#screen.passes;
  }

  /** Notes a render that has just ended. Returns whether it went to the screen. */
  add(root: Object3D, camera: Camera, frame: number): boolean {
    const target = this.#renderer.getRenderTarget();
    const own = this.#passesOf(root, camera);
    const sources = isEffect(root) ? this.#sourcesOf(root, frame) : [];
    const passes = sources.length > 0 ? sources.map((each) => inside(each, own[0] as Pass)) : own;
    if (!target) {
      this.#screen = drawnOver(this.#screen, passes, frame, own[0]);
      return true;
    }
    const scenes = passes.filter((pass) => !isEffect(pass.root));
    held.set(target.texture, drawnOver(held.get(target.texture), scenes, frame, own[0]));
    if (!isEffect(root)) this.#offScreen = drawnOver(this.#offScreen, own, frame);
    return false;
  }

  #sourcesOf(effect: Object3D, frame: number): Pass[] {
    const read = texturesOf(effect.children[0] ?? effect).flatMap((each) => held.get(each) ?? []);
    const fresh = read.filter((each) => each.frame === frame).flatMap(({ passes }) => passes);
    if (fresh.length > 0) return fresh;
    // A node material does not list its textures.
    if (read.length === 0 && this.#offScreen.frame === frame) return this.#offScreen.passes;
    return read.flatMap(({ passes }) => passes);
  }

  #passesOf(root: Object3D, camera: Camera): Pass[] {
    const renderer = this.#renderer;
    const target = renderer.getRenderTarget();
    const { width, height } = target ?? renderer.domElement;
    const inFractions = ({ x, y, z, w }: Corners, ratio: number): Rect => {
      const scaled = (length: number, whole: number): number => {
        const pixels = length * ratio;
        return Math.abs(pixels - whole) < 1 ? 1 : pixels / whole;
      };
      const [up, tall] = [scaled(y, height), scaled(w, height)];
      // WebGL counts from the bottom.
      const top = "isWebGPURenderer" in renderer ? up : 1 - up - tall;
      return { x: scaled(x, width), y: top, width: scaled(z, width), height: tall };
    };
    const ratio = target ? 1 : renderer.getPixelRatio();
    const isCut = target ? target.scissorTest : renderer.getScissorTest();
    const cut = isCut ? inFractions(target?.scissor ?? renderer.getScissor(ITSELF), ratio) : WHOLE;
    const { background } = root as { background?: { isColor?: boolean } };
    const clears = (renderer.autoClear && renderer.autoClearColor) || background?.isColor === true;
    const { cameras } = camera as Partial<ArrayCamera>;
    return (cameras?.length ? cameras : [camera]).map((each, index) => {
      const viewport =
        each !== camera && each.viewport
          ? inFractions(each.viewport, 1)
          : inFractions(target?.viewport ?? renderer.getViewport(ITSELF), ratio);
      return {
        root,
        camera: each,
        layers: each.layers.mask,
        viewport,
        opening: overlap(viewport, cut) ?? NO_BOX,
        planes: renderer.clippingPlanes ?? [],
        clipsLocally: renderer.localClippingEnabled,
        isOpaque: clears && (isCut || (index === 0 && fillsCanvas(viewport))),
        drawn: { world: each.matrixWorld.clone(), projection: each.projectionMatrix.clone() },
      };
    });
  }
}

/** An effect draws one rectangle or triangle, with a shader of its own or another render's texture. */
export function isEffect(root: Object3D): boolean {
  const only = (root.children.length === 1 ? root.children[0] : root) as Mesh;
  const corners = only.geometry?.attributes?.position?.count ?? Infinity;
  if (corners > 6 || only.children.length > 0) return false;
  return only === root || texturesOf(only).some((texture) => held.has(texture));
}

export function fillsCanvas({ x, y, width, height }: Rect): boolean {
  return x <= 0 && y <= 0 && x + width >= 1 && y + height >= 1;
}

function drawnOver(old: Contents | undefined, added: Pass[], frame: number, by?: Pass): Contents {
  const isWiped = old?.frame !== frame || (by?.isOpaque && fillsCanvas(by.opening));
  const passes = isWiped ? [] : [...old.passes];
  for (const pass of added) {
    const isTwin = ({ root, camera, viewport }: Pass): boolean =>
      root === pass.root && camera === pass.camera && isSame(viewport, pass.viewport);
    const twin = passes.find(isTwin);
    if (twin)
      passes[passes.indexOf(twin)] = {
        ...twin,
        drawn: pass.drawn,
        layers: twin.layers | pass.layers,
      };
    else passes.push({ ...pass, isOpaque: pass.isOpaque && pass === by });
  }
  for (const pass of passes)
    pass.isBorrowed = passes.some(
      ({ camera, drawn }) => camera === pass.camera && !drawn.world.equals(pass.drawn.world),
    );
  return { frame, passes };
}

/** A pass into a texture, as it lies where `effect` draws that texture. */
function inside(pass: Pass, { viewport: to, opening }: Pass): Pass {
  const shown = overlap(placedIn(pass.opening, to), opening) ?? NO_BOX;
  return { ...pass, viewport: placedIn(pass.viewport, to), opening: shown };
}

function isSame(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}
