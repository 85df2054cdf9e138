import type { Camera, Mesh, Object3D, WebGLRenderer } from "three";
import { around } from "../../page/platform/patch.ts";
import type { EngineHost, View } from "../../page/scene/adapter.ts";
import { materialsOf } from "./nodes.ts";
import { depthOf, projectedBox } from "./projection.ts";

const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };
/** Depths are between -1 and 1, so each of these outweighs all that comes after it. */
const [PER_SCENE, PER_OVERLAY] = [8, 4];

/** The scenes of one picture with their cameras, from the back. */
type Passes = Map<Object3D, Camera>;

/**
 * A renderer owns no scene, so its trees are whatever the game last passed to `render`. The view is
 * added at the first picture, because a game may make its renderer long before it draws.
 */
export function watchRenderer(
  host: EngineHost<Object3D>,
  renderer: WebGLRenderer,
  revision: string,
): void {
  let shown: Passes = new Map();
  /** The renders of the game's present callback, which together make one picture. */
  let picture: Record<"onScreen" | "offScreen", Passes> | undefined;

  const noteRender = host.guard((scene: Object3D, camera: Camera) => {
    if (!picture) queueMicrotask(() => (picture = undefined));
    picture ??= { onScreen: new Map(), offScreen: new Map() };
    const { onScreen, offScreen } = picture;
    const isEffect = isFullScreenPass(scene);
    if (renderer.getRenderTarget()) {
      if (!isEffect) offScreen.set(scene, camera);
      return;
    }
    if (renderer.autoClear && renderer.autoClearColor) onScreen.clear();
    // Post-processing shows the scenes that it has just rendered into textures.
    const passes = isEffect && offScreen.size > 0 ? offScreen : [[scene, camera] as const];
    for (const [root, itsCamera] of passes) if (!onScreen.has(root)) onScreen.set(root, itsCamera);
    shown = onScreen;
    host.addView(view);
    host.rendered(view);
  });
  around(renderer, "render", (call, _, [scene, camera]) => {
    const result = call();
    noteRender(scene as Object3D, camera as Camera);
    return result;
  });
  around(renderer, "dispose", (call) => {
    host.removeView(view);
    return call();
  });

  function rootOf(node: Object3D): Object3D {
    return shown.has(node) || !node.parent ? node : rootOf(node.parent);
  }

  const view: View<Object3D> = {
    describe: () => `three r${revision} ${"isWebGPURenderer" in renderer ? "webgpu" : "webgl"}`,
    canvas: () => ("localName" in renderer.domElement ? renderer.domElement : undefined),
    trees: () => [...shown.keys()],
    bounds: (node, asDrawn = false) => {
      const camera = shown.get(rootOf(node));
      return (camera && projectedBox(node, camera, asDrawn)) ?? NO_BOX;
    },
    drawOrder: (node) => {
      const root = rootOf(node);
      const isOverlay = materialsOf(node).every(({ depthTest }) => !depthTest);
      const layer = [...shown.keys()].indexOf(root) * PER_SCENE + (isOverlay ? PER_OVERLAY : 0);
      return layer - depthOf(node, shown.get(root) as Camera);
    },
  };
}

/** An effect draws one rectangle or triangle with a shader of its own. */
function isFullScreenPass(root: Object3D): boolean {
  const only = (root.children.length === 1 ? root.children[0] : root) as Partial<Mesh>;
  const corners = only.geometry?.attributes.position?.count ?? Infinity;
  return corners <= 4 && (only === root || "isShaderMaterial" in Object(only.material));
}
