import type { HierarchyNode } from "../../protocol/commands/scene.ts";
import type { Identity } from "../../protocol/commands/target.ts";
import { h, type Row, setAttributes, setText } from "../dom.ts";
import { icon } from "../icons.ts";

/** One line of the hierarchy: an object, the roots, or the end of a list that was cut. */
export interface TreeRow {
  key: string;
  level: number;
  name: string;
  note: string;
  node?: HierarchyNode;
  parent?: TreeRow;
  /** Undefined if it has no children. */
  open?: boolean;
}

/** What tells an object from its siblings, in a game without labels too. */
export function nameOf({ label, field, text, texture, type, hierarchyPath }: Identity): string {
  if (hierarchyPath === "/") return "Stage";
  return label || field || (text && `“${text}”`) || texture || type;
}

export function treeItem(
  isCurrent: (row: TreeRow) => boolean,
  onClick: (key: string, toggles: boolean) => void,
): (row: TreeRow) => Row<TreeRow> {
  return ({ key }) => {
    const twisty = h("span", { class: "twisty" }, icon("chevron"));
    const name = h("span", { class: "name" });
    const note = h("span", { class: "note dim" });
    const element = h("div", { role: "treeitem", id: `node-${key}` }, twisty, name, note);
    element.addEventListener("click", ({ target, detail: clicks }) =>
      onClick(key, clicks === 2 || twisty.contains(target as Node)),
    );
    const update = (row: TreeRow): void => {
      setText(name, row.name);
      setText(note, row.note);
      element.style.setProperty("--level", `${row.level - 1}`);
      setAttributes(element, {
        "aria-level": row.level,
        "aria-expanded": row.open,
        "aria-selected": isCurrent(row),
        class: row.node?.visible === false ? "unseen" : row.node ? undefined : "special",
      });
    };
    return { element, update };
  };
}
