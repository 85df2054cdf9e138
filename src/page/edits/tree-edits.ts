import type { HandlerContext } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { createGameobject, deleteGameobject, setParent } from "../../protocol/commands/edits.ts";
import type { Target } from "../../protocol/commands/target.ts";
import { matchName, quote, suggest } from "../../util/text.ts";
import type { Registry } from "../commands/registry.ts";
import type { SceneNode } from "../scene/adapter.ts";
import type { Scene } from "../scene/scene.ts";
import { findOnlyTarget, stageOf } from "../scene/targets.ts";
import { sceneEdit } from "./scene-edit.ts";

export function addTreeEdits(registry: Registry, scene: Scene): void {
  const { graph } = scene;

  function refuse(object: object, problem: string): never {
    throw new CommandError("invalid_target", `${scene.describe(object)} ${problem}.`);
  }

  function nodeAt(target: Target): SceneNode {
    const object = findOnlyTarget(scene, target);
    return graph.isNode(object) ? object : refuse(object, "is not a display object");
  }

  function childAt(target: Target): SceneNode {
    const node = nodeAt(target);
    if (node === graph.stage()) refuse(node, "is the stage, which stays where it is");
    return graph.isRoot(node) ? refuse(node, "is rendered by itself, and stays where it is") : node;
  }

  function parentAt(target: Target | undefined): SceneNode {
    const node = target === undefined ? stageOf(scene) : nodeAt(target);
    return graph.editorOf(node).canHoldChildren(node)
      ? node
      : refuse(node, "takes no children; use a Container");
  }

  function checkNoCycle(node: SceneNode, parent: SceneNode | undefined): void {
    for (let at = parent; at; at = graph.parent(at)) {
      if (at === node) refuse(node, "cannot go inside itself or one of its own descendants");
    }
  }

  function move(
    node: SceneNode,
    to: SceneNode | undefined,
    stays: boolean,
    context: HandlerContext,
  ): void {
    const from = graph.parent(node);
    const editor = graph.editorOf(node);
    if (to && graph.editorOf(to) !== editor) refuse(to, "belongs to another engine");
    const problem = editor.whyNotMoved?.(node, to);
    if (problem) refuse(node, problem);
    const putBack = editor.rememberPlace(node, to, stays);
    checkNoCycle(node, to);
    // The game may rearrange the tree between an edit and its undo or redo.
    const edit = sceneEdit(scene, [node, from, to], {
      undo: () => {
        checkNoCycle(node, from);
        putBack();
      },
      redo: () => {
        checkNoCycle(node, to);
        if (to) editor.append(node, to, stays);
        else editor.detach(node);
      },
    });
    // Recorded first: a listener of the game's can throw when the node has already moved.
    context.recordUndo(edit);
    edit.redo();
  }

  registry.addBuiltIn(createGameobject, ({ label, parent, type }, context) => {
    const holder = parentAt(parent);
    const node = instantiate(scene, type, holder);
    if (label) graph.editorOf(node).setLabel(node, label);
    move(node, holder, false, context);
    return scene.identityOf(node);
  });

  registry.addBuiltIn(setParent, ({ target, parent, world_position_stays }, context) => {
    const node = childAt(target);
    move(node, parentAt(parent), world_position_stays, context);
    return scene.identityOf(node);
  });

  registry.addBuiltIn(deleteGameobject, ({ target }, context) => {
    const node = childAt(target);
    if (!graph.parent(node)) refuse(node, "is not in the scene");
    const deleted = scene.identityOf(node);
    move(node, undefined, false, context);
    return { deleted };
  });
}

function instantiate({ graph, types }: Scene, name: string, parent: SceneNode): SceneNode {
  const names = ["Container", ...types.names()];
  const known = matchName(name, names) ?? name;
  const bound = types.bindLoosely(known);
  if (!bound && known === "Container") return graph.editorOf(parent).createGroup(parent);
  if (!bound) {
    const message = `${quote(name)} is not a registered type; registerType adds one. ${suggest(name, names, "Types")}`;
    throw new CommandError("unknown_type", message);
  }
  if (bound.note)
    throw new CommandError(
      "unknown_type",
      `${quote(name)} names several types. Give the full name.`,
    );
  // Asked of the class, so that the constructor of any other is never run.
  if (!graph.editorOf(parent).isNodeClass(bound.type)) {
    throw new CommandError("invalid_type", `${bound.name} is not a display object.`);
  }
  return (
    graph.editorOf(parent).construct?.(bound.type, parent) ?? Reflect.construct(bound.type, [])
  );
}
