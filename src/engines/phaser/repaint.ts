/**
 * Draws the scenes again between two frames. Phaser's own way there emits events to the game, moves
 * each camera that follows something, and sorts the display lists for good. So this goes to the
 * renderer directly, and puts back what it had to change.
 */
import { ownersOf } from "../prototypes.ts";
import { rememberListOrder } from "../remember.ts";
import { is, typesOf } from "./kinds.ts";
import { camerasOf, isDrawn, objectsBelow } from "./tree.ts";
import type { Camera, DisplayList, Emitter, Game, GameObject, Renderer, Scene } from "./types.ts";

const RENDERER_EVENTS = ["prerenderclear", "prerender", "render", "postrender"];
/** Phaser 3's own pipelines. Its effects go by numbers. */
const BUILT_IN =
  /^(\d+|Light2D|(BitmapMask|PointLight|Single|Multi|Rope|Graphics|PostFX|Utility|Mobile|Fx)Pipeline)$/;
/** Phaser 4 lists its own render nodes by the alphabet, and a game's come after them. */
const LAST_RENDER_NODE = "YieldContext";
const RENDER_STEPS = ["renderWebGL", "renderWebGLFilters", "renderWebGLCleanAlpha"];
/** These replace the render methods of the class that they extend. */
const RENDERS_ANEW = ["RenderTexture", "DynamicBitmapText"];
/** What a camera works out before each render, besides its numbers. */
const CAMERA_PARTS = ["worldView", "midPoint", "deadzone"];
const CAMERA_MATRICES = ["matrix", "matrixExternal", "matrixCombined"];

/** False if the game's own code has a part in the picture, or the picture builds on the last one. */
export function canRepaint(game: Game): boolean {
  const { renderer, config, events, scene } = game;
  if (!renderer || !config.clearBeforeRender || hasAdditions(renderer)) return false;
  // One of these is the adapter's.
  if (events.listenerCount("postrender") > 1) return false;
  return !scene.scenes.filter(isDrawn).some(drawsByItself);
}

export function repaint(game: Game): boolean {
  const renderer = game.renderer as Renderer;
  if (renderer.contextLost) return false;
  const scenes = game.scene.scenes.filter(isDrawn);
  const restorers = [
    // A snapshot that the game has asked for is of its next frame.
    remember(renderer.snapshotState),
    ...scenes.flatMap(camerasOf).map(rememberCamera),
    ...scenes
      .flatMap(listsIn)
      .filter(({ sortChildrenFlag }) => sortChildrenFlag)
      .map(rememberOrder),
  ];
  try {
    renderer.snapshotState.callback = null;
    renderer.preRender();
    for (const scene of scenes) {
      const { displayList } = scene.sys;
      displayList.depthSort();
      for (const camera of camerasOf(scene)) {
        updateCamera(camera);
        renderer.render(
          scene,
          displayList.list.filter((object) => object.willRender(camera)),
          camera,
        );
      }
    }
    renderer.postRender();
  } finally {
    for (const restore of restorers) restore();
  }
  return true;
}

/** Brings the camera's matrix up to date, without moving it towards what it follows. */
export function updateCamera(camera: Camera): void {
  const { _follow, renderList } = camera;
  Object.assign(camera, { _follow: null, renderList: [] });
  camera.preRender();
  Object.assign(camera, { _follow, renderList });
}

/** Returns a way to put the list back in its present order. */
export function rememberOrder(holder: Pick<DisplayList, "list" | "sortChildrenFlag">): () => void {
  const { sortChildrenFlag } = holder;
  const restoreOrder = rememberListOrder(() => holder.list);
  return () => {
    restoreOrder();
    if (sortChildrenFlag !== undefined) holder.sortChildrenFlag = sortChildrenFlag;
  };
}

function hasAdditions({ pipelines, renderNodes, _events }: Renderer): boolean {
  if (renderNodes) {
    const { _nodes: made, _nodeConstructors: known } = renderNodes;
    if (Object.keys(known).at(-1) !== LAST_RENDER_NODE) return true;
    if (Object.keys(made).some((name) => !(name in known))) return true;
  }
  const names = [pipelines?.pipelines, pipelines?.postPipelineClasses].flatMap(
    (map) => map?.keys() ?? [],
  );
  // Phaser's own listeners belong to parts of the renderer.
  const owners = RENDERER_EVENTS.flatMap((event) => _events[event] ?? []).map(
    ({ context }) => context,
  );
  return (
    names.some((name) => !BUILT_IN.test(name)) ||
    owners.some((owner) => !("renderer" in owner) || "sys" in owner)
  );
}

function drawsByItself(scene: Scene): boolean {
  const listens = (emitter: Emitter, event: string): boolean => emitter.listenerCount(event) > 0;
  if (listens(scene.sys.events, "render")) return true;
  return camerasOf(scene).some((camera) => {
    if (listens(camera, "prerender") || listens(camera, "postrender")) return true;
    for (const object of objectsBelow(scene, camera)) if (changesAsDrawn(object)) return true;
    return false;
  });
}

/** Drawing it calls the game, or draws into a texture that lasts. */
function changesAsDrawn(object: GameObject): boolean {
  if (hasOwnRenderer(object)) return true;
  if (is(object, "DynamicBitmapText")) return Boolean(Reflect.get(object, "displayCallback"));
  if (is(object, "RenderTexture"))
    return (Reflect.get(object, "renderMode") ?? "render") !== "render";
  return is(object, "Extern") || is(object, "Shader");
}

/** A class of the game's or a plug-in's renders it, or one of its render steps or nodes is theirs. */
function hasOwnRenderer(object: GameObject): boolean {
  const [type = ""] = typesOf(object);
  const most = RENDERS_ANEW.includes(type) ? 2 : 1;
  const isPhasers = (step: unknown): boolean =>
    RENDER_STEPS.some((name) => step === Reflect.get(object, name));
  return (
    type === "GameObject" ||
    ["renderWebGL", "renderCanvas"].some((name) => ownersOf(object, name).length > most) ||
    !(object._renderSteps ?? []).every(isPhasers) ||
    Object.keys(object.customRenderNodes ?? {}).length > 0
  );
}

function listsIn(scene: Scene): DisplayList[] {
  const layers = [...objectsBelow(scene)].filter((object) => is(object, "Layer"));
  return [scene.sys.displayList, ...(layers as unknown as DisplayList[])];
}

function rememberCamera(camera: Camera): () => void {
  const parts = CAMERA_PARTS.map((name) => Reflect.get(camera, name));
  const matrices = CAMERA_MATRICES.map((name) => Reflect.get(camera, name)?.matrix);
  const restorers = [camera, ...parts, ...matrices].filter(Boolean).map(remember);
  // Presses go by the list of the game's own last render.
  camera.renderList = [];
  return () => {
    for (const restore of restorers) restore();
  };
}

function remember(holder: object): () => void {
  const saved = { ...holder };
  return () => void Object.assign(holder, saved);
}
