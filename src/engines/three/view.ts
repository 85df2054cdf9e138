import type { Camera, Object3D, WebGLRenderer } from "three";
import { contentRect } from "../../page/platform/canvases.ts";
import { around } from "../../page/platform/patch.ts";
import type { EngineHost, View } from "../../page/scene/adapter.ts";
import { NO_BOX } from "../../protocol/image.ts";
import { isEffect, type Pass, Passes } from "./passes.ts";
import { hitTester, pointsOn } from "./picking.ts";
import { holds, projectedBox } from "./projection.ts";
import { Repainter } from "./repaint.ts";

/** The view is added at the first picture, because a game may make its renderer long before it draws. */
export function watchRenderer(
  host: EngineHost<Object3D>,
  renderer: WebGLRenderer,
  revision: string,
): void {
  const isWebGpu = "isWebGPURenderer" in renderer;
  const passes = new Passes(renderer);
  // Node materials run the game's callbacks and a clock of their own, so they cannot be repainted.
  const repainter = isWebGpu ? undefined : new Repainter(renderer);
  /** The roots of the renders that are under way, from the outermost. */
  const running: Object3D[] = [];
  let isRepainting = false;

  const noteRender = host.guard((root: Object3D, camera: Camera) => {
    const frame = host.frame();
    if (running.length > 0) repainter?.noteInexact(frame);
    else repainter?.noteRender(root, camera, frame);
    // A render inside a scene's is a mirror, a shadow or the renderer's own last step.
    if (!running.every(isEffect) || (running.length > 0 && !renderer.getRenderTarget())) return;
    if (!passes.add(root, camera, frame)) return;
    host.addView(view);
    host.rendered(view);
  });
  const noteClear = host.guard((parameters: unknown[]) => {
    if (running.length === 0 && !isRepainting) repainter?.noteClear(parameters, host.frame());
  });
  // Both `render` and `renderAsync` of a WebGPURenderer end up in `_renderScene`.
  around(renderer, isWebGpu ? "_renderScene" : "render", (call, _, [root, camera]) => {
    running.push(root as Object3D);
    let result: unknown;
    try {
      result = call();
    } finally {
      running.pop();
    }
    if ((camera as Camera | undefined)?.isCamera) noteRender(root as Object3D, camera as Camera);
    return result;
  });
  if (repainter) {
    around(renderer, "clear", (call, _, parameters) => {
      noteClear(parameters);
      return call();
    });
    // A game calls it when something else draws in the same context.
    around(renderer, "resetState", (call) => {
      repainter.noteInexact(host.frame());
      return call();
    });
  }
  around(renderer, "dispose", (call) => {
    host.removeView(view);
    return call();
  });

  function repaint(): boolean {
    let isDone = false;
    isRepainting = true;
    host.guard(() => {
      isDone = repainter?.repaint(passes.shown) === true;
    })();
    isRepainting = false;
    return isDone;
  }

  /** The world comes before a HUD, a backdrop and a minimap. */
  function ranked(): Pass[] {
    const rank = ({ root, camera, opening }: Pass): number => {
      const isBackdrop = root.children.length <= 1 && !root.children[0]?.children.length;
      const kind = ("isPerspectiveCamera" in camera ? 2 : 0) + (isBackdrop ? 0 : 1);
      return opening.width * opening.height * 10 + kind;
    };
    return passes.shown.toSorted((a, b) => rank(b) - rank(a));
  }

  function passesOf(node: Object3D): Pass[] {
    const lineage = new Set<Object3D>();
    for (let at: Object3D | null = node; at; at = at.parent) lineage.add(at);
    return ranked().filter(({ root }) => lineage.has(root));
  }

  const view: View<Object3D> = {
    describe: () => {
      const isNative = "isWebGPUBackend" in Object(Reflect.get(renderer, "backend"));
      return `three r${revision} ${isNative ? "webgpu" : "webgl"}`;
    },
    canvas: () => ("localName" in renderer.domElement ? renderer.domElement : undefined),
    trees: () => [...new Set(ranked().map(({ root }) => root))],
    bounds: (node, asDrawn = false) => projectedBox(node, passesOf(node), asDrawn) ?? NO_BOX,
    readyByLoad: true,
    repaintsPartly: true,
    roots: () => {
      const [main] = ranked();
      const roots = Object.entries({ scene: main?.root, camera: main?.camera, renderer });
      // These names are common, and a game's own global may mean something else by one.
      const isFree = (name: string, value: unknown): boolean =>
        !Object.hasOwn(globalThis, name) || Reflect.get(globalThis, name) === value;
      return Object.fromEntries(roots.filter(([name, value]) => value && isFree(name, value)));
    },
    picking: {
      hitTester: () => {
        const test = hitTester(passes.shown);
        const { x, y, width, height } = contentRect(renderer.domElement);
        return (client) => test({ x: (client.x - x) / width, y: (client.y - y) / height });
      },
    },
    clipping: {
      isCutOff: (node, point) => !passesOf(node).some(({ opening }) => holds(opening, point)),
      pointsOn: (node, points) => pointsOn(node, passesOf(node), points),
    },
    repaint: repainter && repaint,
  };
}
