/**
 * Draws the last picture again with the scene as it is now, where that needs none of the game's code
 * and so is exact: each scene went straight to the whole canvas, once, and has no render callbacks.
 */

import type { Camera, Mesh, Object3D, Scene, WebGLRenderer } from "three";
import { ownersOf } from "../prototypes.ts";
import { subtree } from "../subtree.ts";
import { isTroikaText, materialsOf } from "./materials.ts";
import { fillsCanvas, type Pass } from "./passes.ts";

const CLEAR_FLAGS = ["autoClear", "autoClearColor", "autoClearDepth", "autoClearStencil"] as const;
const CALLBACKS = ["onBeforeRender", "onAfterRender", "onBeforeShadow", "onAfterShadow"];
const MATRICES = ["matrix", "matrixWorld", "matrixWorldInverse", "bindMatrixInverse"];

type Step =
  { clear: unknown[] } | { root: Object3D; camera: Camera; layers: number; flags: boolean[] };

export class Repainter {
  readonly #renderer: WebGLRenderer;
  readonly #original: Pick<WebGLRenderer, "render" | "clear">;
  #frame = -1;
  #steps: Step[] = [];
  /** The frame on which something was drawn that cannot be drawn again. */
  #inexactOn = -1;

  /** Make it before the renderer's methods are wrapped. */
  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#original = { render: renderer.render, clear: renderer.clear };
  }

  noteClear(parameters: unknown[], frame: number): void {
    this.#note({ clear: parameters }, frame);
  }

  noteRender(root: Object3D, camera: Camera, frame: number): void {
    const flags = CLEAR_FLAGS.map((flag) => this.#renderer[flag]);
    this.#note({ root, camera, layers: camera.layers.mask, flags }, frame);
    if ((root as Scene).overrideMaterial) this.noteInexact(frame);
  }

  noteInexact(frame: number): void {
    this.#inexactOn = frame;
  }

  repaint(passes: readonly Pass[]): boolean {
    const renderer = this.#renderer;
    if (!this.#isExact(passes) || renderer.getRenderTarget()) return false;
    const flags = CLEAR_FLAGS.map((flag) => renderer[flag]);
    const setFlags = (values: boolean[]): void => {
      for (const [index, flag] of CLEAR_FLAGS.entries()) renderer[flag] = Boolean(values[index]);
    };
    // A render brings matrices up to date. The game's next ray cast must find them as it left them.
    const restorers = passes
      .flatMap(({ root, camera }) => [...subtree(root), ...subtree<Object3D>(camera)])
      .map(remember);
    try {
      for (const step of this.#steps) {
        if ("clear" in step) Reflect.apply(this.#original.clear, renderer, step.clear);
        else {
          setFlags(step.flags);
          this.#original.render.call(renderer, step.root, step.camera);
        }
      }
    } finally {
      setFlags(flags);
      for (const restore of restorers) restore();
    }
    return true;
  }

  #note(step: Step, frame: number): void {
    if (this.#renderer.getRenderTarget()) return void this.noteInexact(frame);
    if (frame !== this.#frame || clearsColour(step)) this.#steps = [];
    this.#steps.push(step);
    this.#frame = frame;
  }

  #isExact(passes: readonly Pass[]): boolean {
    const renderer = this.#renderer;
    const renders = this.#steps.filter((step) => "root" in step);
    const [first] = this.#steps;
    if (this.#inexactOn >= this.#frame || !first || !clearsColour(first)) return false;
    if (renderer.getScissorTest() || renderer.xr.isPresenting) return false;
    // A game may change anything between two renders of one scene.
    const roots = new Set(passes.map(({ root }) => root));
    if (roots.size !== renders.length || roots.size !== passes.length) return false;
    if (renders.some(({ camera, layers }) => camera.layers.mask !== layers)) return false;
    return passes.every(
      ({ root, viewport, isBorrowed }) =>
        fillsCanvas(viewport) && !isBorrowed && !subtree(root).some(callsTheGame),
    );
  }
}

function clearsColour(step: Step): boolean {
  if ("clear" in step) return step.clear[0] === undefined || Boolean(step.clear[0]);
  const [auto, colour] = step.flags;
  return Boolean(auto && colour) || "isColor" in Object((step.root as Scene).background);
}

/** A method is the game's if the prototype chain defines it more often than three.js does. */
function callsTheGame(node: Object3D): boolean {
  // These two draw themselves by callbacks of their own. A changed text would start its layout.
  if (isTroikaText(node)) return Boolean(node._needsSync) || Object.hasOwn(node, "onBeforeRender");
  const updatesItself = "isCamera" in node || "isSkinnedMesh" in node || /^Audio/.test(node.type);
  if (ownersOf(node, "updateMatrixWorld").length > (updatesItself ? 2 : 1)) return true;
  const allowed = "isBatchedMesh" in node ? 2 : 1;
  return [node, ...materialsOf(node as Mesh)].some((subject) =>
    CALLBACKS.some((name) => ownersOf(subject, name).length > allowed),
  );
}

function remember(node: Object3D): () => void {
  const { matrixWorldNeedsUpdate, visible } = node;
  const matrices = MATRICES.map((name) => Reflect.get(node, name)).filter(
    (each) => each?.isMatrix4,
  );
  const copies = matrices.map((matrix) => matrix.clone());
  return () => {
    Object.assign(node, { matrixWorldNeedsUpdate, visible });
    for (const [index, matrix] of matrices.entries()) matrix.copy(copies[index]);
  };
}
