import type { Edit } from "../../protocol/command.ts";
import type { Scene } from "../scene/scene.ts";

/** Makes an edit of these objects show at once, and fail clearly once the game has destroyed one. */
export function sceneEdit(scene: Scene, objects: readonly unknown[], edit: Edit): Edit {
  const { graph } = scene;
  const nodes = objects.filter((object) => graph.isNode(object));
  const guarded = (change: () => void) => (): void => {
    const gone = nodes.find((node) => scene.isDestroyed(node));
    if (gone) throw new Error(`The game has destroyed ${scene.typeOf(gone)} ${scene.idOf(gone)}.`);
    change();
    for (const node of nodes) graph.editingOf(node)?.refresh?.(node);
  };
  return { undo: guarded(edit.undo), redo: guarded(edit.redo) };
}
