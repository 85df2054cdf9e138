import type { HierarchyNode } from "../../protocol/commands/scene.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { h, keyedList, onKeys, setAttributes, setText } from "../dom.ts";
import type { Poll } from "../poll.ts";
import { handover } from "../saved.ts";
import type { Located, Selection } from "../selection.ts";
import type { Reader, Session } from "../session.ts";
import { nameOf, type TreeRow, treeItem } from "./tree-rows.ts";
import { searchTree } from "./tree-search.ts";

const { childrenPerPage, childrenListed, openObjects } = LIMITS.editor;
const STAGE = "stage";
const ROOTS: TreeRow = { key: "roots", level: 1, name: "Game state", note: "exposed roots" };
const PAGE_ROWS = 10;

/** The scene's tree. Only the levels that are open are read. */
export class Hierarchy {
  readonly element: HTMLElement;
  readonly #tree = h("div", { role: "tree", tabindex: 0, "aria-label": "Hierarchy" });
  readonly #total = h("span", { class: "subject" });
  readonly #search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the scene",
    "data-typing": "",
  });
  readonly #selection: Selection;
  readonly #poll: Poll;
  readonly #render: (rows: TreeRow[]) => void;
  /** How many children to list of each open object, in the order in which they were opened. */
  readonly #open = new Map<string, number>([[STAGE, childrenPerPage]]);
  #loaded = new Map<string, HierarchyNode>();
  #rows = [ROOTS];
  #current = ROOTS;
  /** They take the tree's place while there is a search. */
  #matches: TreeRow[] | undefined;
  /** Whether the selection's ancestors are yet to be opened, and whether it is yet to be scrolled to. */
  #mustOpen = false;
  #mustScroll = false;

  constructor(session: Session, selection: Selection) {
    const head = h(
      "div",
      { class: "pane-head" },
      h("h2", {}, "Hierarchy"),
      this.#total,
      this.#search,
    );
    this.element = h("section", { class: "pane hierarchy" }, head, this.#tree);
    this.#selection = selection;
    this.#poll = session.watchScene((read) => (this.#words ? this.#find(read) : this.#load(read)));
    selection.changed.on(() => {
      this.#mustOpen = true;
    });
    selection.located.on((located) => located && this.#mustOpen && this.#reveal(located));
    this.#search.addEventListener("input", () => {
      this.#mustScroll = !this.#words;
      this.#poll.now();
    });
    const toFirstMatch = (): void => {
      this.#tree.focus();
      this.#select(this.#rows[0]);
    };
    onKeys(this.#search, { Enter: toFirstMatch, ArrowDown: toFirstMatch });
    const clicked = (key: string, toggles: boolean): void => {
      this.#select(this.#rows.find((row) => row.key === key));
      if (toggles || !this.#current.node) this.#activate();
    };
    const isCurrent = ({ key }: TreeRow): boolean => key === this.#current.key;
    this.#render = keyedList(this.#tree, treeItem(isCurrent, clicked));
    const move = (by: number) => (): void => {
      const index = Math.max(this.#rows.findIndex(isCurrent) + by, 0);
      this.#select(this.#rows[Math.min(index, this.#rows.length - 1)]);
    };
    onKeys(this.#tree, {
      ArrowUp: move(-1),
      ArrowDown: move(1),
      PageUp: move(-PAGE_ROWS),
      PageDown: move(PAGE_ROWS),
      Home: move(-Infinity),
      End: move(Infinity),
      ArrowRight: () => (this.#current.open ? move(1)() : this.#activate()),
      ArrowLeft: () => (this.#current.open ? this.#activate() : this.#select(this.#current.parent)),
      Enter: () => this.#activate(),
      Space: () => this.#activate(),
    });
    const left = handover.keep("hierarchy", () => ({
      open: [...this.#open],
      loaded: [...this.#loaded],
      key: this.#current.key,
      search: this.#search.value,
      matches: this.#matches,
    }));
    if (left) {
      for (const [key, listed] of left.open) this.#open.set(key, listed);
      [this.#loaded, this.#matches] = [new Map(left.loaded), left.matches];
      this.#current = { ...ROOTS, key: left.key };
      this.#search.value = left.search;
    }
    this.#show();
  }

  get #words(): string {
    return this.#search.value.trim();
  }

  async #find(read: Reader): Promise<void> {
    const found = await searchTree(read, this.#words);
    if (!found) return;
    this.#matches = found.rows;
    setText(this.#total, `${found.rows.length}${found.isCut ? "+" : ""} found`);
    this.#show();
  }

  /** Opens the way down to an object, which may have been selected elsewhere. */
  #reveal({ object, ancestors }: Located): void {
    const places = object.globalId?.split(".").slice(1) ?? [];
    for (const [depth, id] of ancestors.entries()) {
      const key = depth === 0 ? STAGE : `${id}`;
      const needed =
        Math.ceil((Number(places[depth] ?? 0) + 1) / childrenPerPage) * childrenPerPage;
      this.#open.set(key, Math.min(Math.max(this.#open.get(key) ?? 0, needed), childrenListed));
    }
    this.#current = {
      ...this.#current,
      key: ancestors.length > 0 ? `${object.instanceId}` : STAGE,
    };
    [this.#mustOpen, this.#mustScroll] = [false, true];
    this.#poll.now();
  }

  async #load(read: Reader): Promise<void> {
    const keys = [STAGE, ...this.#openBelowStage()];
    const replies = await read<{ root: HierarchyNode; total: number }>(
      "get_scene_hierarchy",
      keys.map((key) => ({
        target: key === STAGE ? undefined : Number(key),
        depth: 1,
        limit: (this.#open.get(key) ?? 0) + 1,
      })),
    );
    if (!replies) return;
    this.#matches = undefined;
    this.#loaded = new Map();
    keys.forEach((key, index) => {
      const reply = replies[index];
      if (reply?.success) this.#loaded.set(key, reply.result.root);
    });
    const [stage] = replies;
    const total = stage?.success ? stage.result.total : undefined;
    setText(this.#total, total ? `${total.toLocaleString("en")} objects` : "no scene to read");
    this.#show();
    if (this.#openBelowStage().some((key) => !keys.includes(key))) this.#poll.now();
  }

  #openBelowStage(): string[] {
    return this.#rows.filter(({ key, open }) => open && key !== STAGE).map(({ key }) => key);
  }

  #show(): void {
    const stage = this.#loaded.get(STAGE);
    this.#rows = this.#matches ?? [ROOTS];
    if (stage && !this.#matches) this.#addRows(stage, undefined);
    const current = this.#rows.find(({ key }) => key === this.#current.key);
    this.#current = current ?? this.#current;
    this.#render(this.#rows);
    setAttributes(this.#tree, { "aria-activedescendant": current && `node-${current.key}` });
    if (!current || !this.#mustScroll) return;
    this.#mustScroll = false;
    this.#tree.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }

  #addRows(node: HierarchyNode, parent: TreeRow | undefined): void {
    const key = parent ? `${node.instanceId}` : STAGE;
    const name = parent ? nameOf(node) : "Stage";
    const level = (parent?.level ?? 0) + 1;
    const note = [name !== node.type && node.type, node.childCount].filter(Boolean).join(" · ");
    const open = node.childCount ? this.#open.has(key) : undefined;
    const row: TreeRow = { key, level, name, note, node, parent, open };
    this.#rows.push(row);
    const { children = [], childCount = 0 } = (open && this.#loaded.get(key)) || {};
    for (const child of children) this.#addRows(child, row);
    if (childCount <= children.length || children.length === 0) return;
    this.#rows.push({
      key: `${key}-more`,
      level: level + 1,
      name: children.length < childrenListed ? "Show more" : "Use find_gameobjects for the rest",
      note: `${(childCount - children.length).toLocaleString("en")} not listed`,
      parent: row,
    });
  }

  #select(row: TreeRow | undefined): void {
    if (!row) return;
    this.#current = row;
    this.#mustScroll = true;
    this.#show();
    if (row.node || row === ROOTS) this.#selection.select(row.node);
    // A row of the tree is in view already, and its parent may be closed before its place is known.
    this.#mustOpen = this.#matches !== undefined;
  }

  /** Opens or closes the current object, or lists more of a list that was cut. */
  #activate(): void {
    const { key, node, parent, open } = this.#current;
    if (open) {
      this.#open.delete(key);
    } else if (open === false) {
      const [oldest = ""] = [...this.#open.keys()].filter((other) => other !== STAGE);
      if (this.#open.size >= openObjects - 1) this.#open.delete(oldest);
      this.#open.set(key, childrenPerPage);
    } else if (parent && !node) {
      const listed = this.#open.get(parent.key) ?? 0;
      this.#open.set(parent.key, Math.min(listed + childrenPerPage, childrenListed));
    }
    this.#show();
    this.#poll.now();
  }
}
