import type { Identity } from "../../protocol/commands/target.ts";
import type { MemberSummary } from "../../protocol/commands/values.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { button, h, keyedList, type Row, setAttributes, setText } from "../dom.ts";
import { icon } from "../icons.ts";
import type { Poll } from "../poll.ts";
import { handover } from "../saved.ts";
import type { Selection } from "../selection.ts";
import type { Reader, Session } from "../session.ts";
import { type Commit, FIELDS, hasMembers, kindOf } from "./fields.ts";
import { locatorBar } from "./locator-bar.ts";
import { nameOf } from "./tree-rows.ts";

interface MemberRow {
  key: string;
  path: string;
  level: number;
  member: MemberSummary;
}

/** The path of the inspected object itself. */
const TOP = "";

/** The live members of the selected object, or of the exposed roots. */
export class Inspector {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #title = h("span", { class: "subject" });
  readonly #note = h("p", { class: "hint" });
  readonly #filter = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter members",
    "data-typing": "",
  });
  readonly #poll: Poll;
  readonly #render: (rows: MemberRow[]) => void;
  readonly #open = new Set<string>();
  #loaded = new Map<string, MemberSummary[]>();
  #target: number | undefined;
  /** It shows the last page load's object, until the selection has been looked for in this one. */
  #isStale = false;

  constructor(session: Session, selection: Selection) {
    const list = h("div", { class: "members" });
    const head = h(
      "div",
      { class: "pane-head" },
      h("h2", {}, "Inspector"),
      this.#title,
      this.#filter,
    );
    const body = h("div", { class: "scrolls" }, list, this.#note);
    const parts = [head, locatorBar(session, selection), body];
    this.element = h("section", { class: "pane inspector", "aria-label": "Inspector" }, ...parts);
    this.#session = session;
    this.#render = keyedList(list, (row) => this.#create(row));
    this.#poll = session.watchScene((read) => this.#load(read));
    this.#filter.addEventListener("input", () => this.#show());
    selection.changed.on(() => this.#inspect(selection.object));
    selection.located.on(() => this.#isStale && this.#inspect(selection.object));
    const left = handover.keep("inspector", () => ({
      title: `${this.#title.textContent}`,
      hasTarget: this.#isStale || this.#target !== undefined,
      open: [...this.#open],
      loaded: [...this.#loaded],
      filter: this.#filter.value,
    }));
    setText(this.#title, left?.title ?? "Game state");
    if (!left) return;
    for (const path of left.open) this.#open.add(path);
    [this.#loaded, this.#filter.value] = [new Map(left.loaded), left.filter];
    this.element.inert = this.#isStale = left.hasTarget;
    this.#show();
  }

  #inspect(node: Identity | undefined): void {
    if (node?.instanceId === this.#target && !this.#isStale) return;
    const isFoundAgain = this.#isStale && node !== undefined;
    this.element.inert = this.#isStale = false;
    this.#target = node?.instanceId;
    setText(this.#title, node ? `${nameOf(node)} #${node.instanceId}` : "Game state");
    setText(this.#note, "");
    if (!isFoundAgain) {
      this.#open.clear();
      this.#loaded.clear();
    }
    this.#show();
    this.#poll.now();
  }

  async #load(read: Reader): Promise<void> {
    if (this.#isStale) return;
    const target = this.#target;
    const paths = [TOP, ...this.#open].slice(0, LIMITS.editor.openObjects);
    const replies = await read<{ members: MemberSummary[]; note?: string }>(
      "list_members",
      paths.map((path) => ({ target, member: path || undefined })),
    );
    if (!replies || target !== this.#target) return;
    this.#loaded = new Map();
    paths.forEach((path, index) => {
      const reply = replies[index];
      if (reply?.success) this.#loaded.set(path, reply.result.members);
    });
    const [top] = replies;
    setText(this.#note, (top?.success ? top.result.note : top?.error) ?? "");
    this.#show();
  }

  #show(): void {
    this.#render(this.#rowsOf(TOP, 0, this.#filter.value.trim().toLowerCase()));
  }

  #rowsOf(owner: string, level: number, filter: string): MemberRow[] {
    return (this.#loaded.get(owner) ?? []).flatMap((member) => {
      if (member.type === "function") return [];
      // The dots in a root's name need no quotes.
      const isRoot = owner === TOP && this.#target === undefined;
      const path = isRoot ? member.name : pathOf(owner, member.name);
      const inner = this.#open.has(path) ? this.#rowsOf(path, level + 1, filter) : [];
      if (inner.length === 0 && !path.toLowerCase().includes(filter)) return [];
      const key = JSON.stringify([this.#target, path, kindOf(member), hasMembers(member)]);
      return [{ key, path, level, member }, ...inner];
    });
  }

  #create({ path, level, member }: MemberRow): Row<MemberRow> {
    const target = this.#target;
    const refusal = h("div", { class: "refusal", role: "alert", hidden: true });
    const showRefusal = (text: string): void => {
      refusal.hidden = text === "";
      setText(refusal, text);
      if (text) refusal.scrollIntoView({ block: "nearest" });
    };
    const commit: Commit = async (value) => {
      const parameters = { target, member: path, value };
      const reply = await this.#session.client.exec("set_value", parameters, { whenReady: true });
      showRefusal(reply.success ? "" : reply.error);
      void this.#session.showEdits();
      return reply.success ? { value: (reply.result as { value: unknown }).value } : undefined;
    };
    const kind = kindOf(member);
    const field = FIELDS[kind](commit);
    if (kind !== "fixed") field.element.ariaLabel = path;
    field.element.addEventListener("input", () => showRefusal(""));
    field.element.addEventListener("keydown", ({ key }) => key === "Escape" && showRefusal(""));
    const opens = hasMembers(member);
    const parts = [
      h("span", { class: "twisty" }, opens && icon("chevron")),
      h("span", {}, member.name),
    ];
    const attributes = { class: "name", title: `${path}: ${member.type}` };
    const name = opens
      ? button(attributes, () => this.#toggle(path), ...parts)
      : h("span", attributes, ...parts);
    const element = h(
      "div",
      { class: "member", "data-type": member.type },
      name,
      field.element,
      refusal,
    );
    element.style.setProperty("--level", `${level}`);
    const update = (row: MemberRow): void => {
      if (opens) setAttributes(name, { "aria-expanded": this.#open.has(path) });
      field.show(row.member);
    };
    return { element, update };
  }

  #toggle(path: string): void {
    if (!this.#open.delete(path)) this.#open.add(path);
    for (const inner of this.#open)
      if (inner.startsWith(`${path}.`) || inner.startsWith(`${path}[`)) this.#open.delete(inner);
    this.#show();
    this.#poll.now();
  }
}

/** A name that a path would take apart, such as a map's key `hero.png`, is put in quotes. */
function pathOf(owner: string, name: string): string {
  if (/[.[\]]|\)$|^\s|\s$/.test(name))
    return name.includes('"') ? `${owner}['${name}']` : `${owner}["${name}"]`;
  return owner === TOP ? name : `${owner}.${name}`;
}
