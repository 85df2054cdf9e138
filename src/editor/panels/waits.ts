import type { WaitResult } from "../../protocol/commands/wait.ts";
import { button, h, keyedList, type Row, setAttributes, setText } from "../dom.ts";
import type { Session } from "../session.ts";
import type { Gallery } from "./gallery.ts";

const REST_MS = 250;

/** `key` is its id. */
type Listed = WaitResult & { key: string };

/** The page's waits, whoever armed them: the active ones first, then the latest to finish. */
export class WaitList {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #gallery: Gallery;
  #collected = new Set<string>();

  constructor(session: Session, gallery: Gallery, onCount: (active: number) => void) {
    const empty = "No waits yet. Arm one with wait_for … --async, or from a script.";
    this.element = h("div", { class: "waits scrolls", role: "list", "data-empty": empty });
    this.#session = session;
    this.#gallery = gallery;
    const render = keyedList<Listed>(this.element, (wait) => this.#create(wait));
    const load = async (): Promise<void> => {
      const reply = await session.client.exec("list_waits", {});
      if (!reply.success) return;
      const { waits } = reply.result as { waits: WaitResult[] };
      render(waits.map((wait) => ({ ...wait, key: `${wait.waitId}` })).reverse());
      onCount(waits.filter(({ state }) => state === "pending").length);
      await this.#collect(waits);
    };
    session.watch(load, () => REST_MS);
  }

  /** The list has no images, so each capture is fetched, once. */
  async #collect(waits: WaitResult[]): Promise<void> {
    const ids = waits.flatMap(({ waitId, capture }) => (waitId && capture ? waitId : []));
    for (const wait_id of ids.filter((id) => !this.#collected.has(id))) {
      const reply = await this.#session.client.exec("wait_status", { wait_id });
      const wait = reply.success ? (reply.result as WaitResult) : undefined;
      if (wait?.capture) this.#gallery.add(wait.capture, { ...wait, waitId: wait_id });
    }
    this.#collected = new Set(ids);
  }

  #create({ key: waitId }: Listed): Row<Listed> {
    const state = h("span", { class: "state" });
    const condition = h("span", { class: "condition mono" });
    const value = h("span", { class: "observed mono" });
    const timing = h("span", { class: "timing mono dim" });
    const why = h("span", { class: "why dim" });
    const cancel = button(
      { class: "small" },
      () => this.#session.act("wait_cancel", { wait_id: waitId }),
      "Cancel",
    );
    const view = button({ class: "small" }, () => this.#gallery.viewOf(waitId), "View");
    const actions = h("span", { class: "actions" }, cancel, view);
    const element = h("div", { class: "wait", role: "listitem", title: waitId });
    element.append(state, condition, value, timing, actions, why);
    const update = (wait: Listed): void => {
      const seconds = ((wait.elapsedMs ?? 0) / 1000).toFixed(1);
      setText(state, wait.state === "timedOut" ? "timed out" : wait.state);
      setAttributes(state, { "data-state": wait.state });
      setText(condition, conditionOf(wait));
      setText(value, wait.value === undefined ? "" : `saw ${JSON.stringify(wait.value)}`);
      setText(timing, `frame ${wait.frame ?? "–"} · ${seconds} s`);
      setText(why, wait.onMetError ?? wait.error ?? wait.note ?? "");
      cancel.hidden = wait.state !== "pending";
      view.hidden = !this.#gallery.has(waitId);
    };
    return { element, update };
  }
}

function conditionOf({ condition, member, op }: WaitResult): string {
  return condition ?? `${member} (${op})`;
}
