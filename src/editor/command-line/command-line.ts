import type { Client } from "../../client/client.ts";
import type { CatalogEntry } from "../../protocol/catalog.ts";
import { h, onKeys, setAttributes } from "../dom.ts";
import { icon } from "../icons.ts";
import { type Completion, complete } from "./completion.ts";
import { History } from "./history.ts";

type Run = (line: string, canceler: AbortController) => Promise<void>;

/** A combobox that completes from the live catalog. */
export class CommandLine {
  readonly element: HTMLElement;
  readonly #input = h("input", {
    role: "combobox",
    "aria-label": "Command line",
    "aria-autocomplete": "list",
    "aria-controls": "suggestions",
    placeholder: "Run a command  (Ctrl+`)",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  readonly #list = h("div", { role: "listbox", id: "suggestions", tabindex: -1 });
  readonly #client: Client;
  readonly #run: Run;
  readonly #history = new History();
  readonly #running = new Set<AbortController>();
  #catalog: CatalogEntry[] = [];
  /** Set while suggestions are wanted, even if there are none. */
  #completion: Completion | undefined;
  /** The suggestion that the arrow keys have reached, or -1. */
  #active = -1;

  constructor(client: Client, run: Run) {
    const input = this.#input;
    this.element = h("div", { class: "command-line" }, icon("chevron"), input, this.#list);
    this.#client = client;
    this.#run = run;
    input.addEventListener("input", () => this.#suggest(input.value.trim() !== ""));
    input.addEventListener("focus", () => this.#loadCatalog());
    input.addEventListener("blur", () => this.#suggest(false));
    input.addEventListener("click", () => this.#suggest(false));
    input.addEventListener("paste", (event) => this.#paste(event));
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    onKeys(input, {
      Enter: () => (this.#active < 0 ? this.#submit() : this.#accept(this.#active)),
      Tab: () => this.#count > 0 && this.#accept(Math.max(this.#active, 0)),
      ArrowUp: () => this.#move(-1),
      ArrowDown: () => this.#move(1),
      Escape: () => this.#count > 0 && this.#suggest(false),
      "Ctrl+Space": () => this.#suggest(true),
      "Ctrl+C": () => input.selectionStart === input.selectionEnd && this.#cancel(),
    });
    this.#suggest(false);
  }

  focus(): void {
    this.#input.focus();
  }

  get #count(): number {
    return this.#completion?.suggestions.length ?? 0;
  }

  async #loadCatalog(): Promise<void> {
    // Without a catalog there is no completion, and running a line will say what is wrong.
    const reply = await this.#client.commands().catch(() => undefined);
    this.#catalog = reply?.commands ?? this.#catalog;
    if (this.#completion && this.#active < 0) this.#suggest(true);
  }

  #suggest(wanted: boolean): void {
    const { value, selectionStart } = this.#input;
    const begins = wanted && !this.#completion;
    this.#completion = wanted ? complete(value, selectionStart ?? 0, this.#catalog) : undefined;
    const options = (this.#completion?.suggestions ?? []).map(({ text, note }, index) => {
      const option = h("div", { role: "option", id: `suggestion-${index}` });
      option.append(h("b", {}, text), " ", h("span", { class: "dim" }, note));
      option.addEventListener("click", () => this.#accept(index));
      return option;
    });
    this.#list.replaceChildren(...options);
    this.#list.hidden = options.length === 0;
    setAttributes(this.#input, {
      "aria-expanded": options.length > 0,
      "data-typing": value !== "",
    });
    this.#highlight(-1);
    if (begins) void this.#loadCatalog();
  }

  #highlight(active: number): void {
    this.#active = active;
    const options = [...this.#list.children];
    for (const option of options) option.ariaSelected = `${option === options[active]}`;
    options[active]?.scrollIntoView({ block: "nearest" });
    setAttributes(this.#input, { "aria-activedescendant": options[active]?.id });
  }

  #move(by: number): void {
    const count = this.#count;
    if (count > 0) {
      this.#highlight((Math.max(this.#active + by, -1) + count) % count);
    } else {
      this.#input.value = this.#history.move(by, this.#input.value);
      this.#suggest(false);
    }
  }

  #accept(index: number): void {
    const { start, end, suggestions } = this.#completion as Completion;
    const rest = this.#input.value[end] === " " ? end + 1 : end;
    this.#input.setRangeText(`${suggestions[index]?.text} `, start, rest, "end");
    this.#suggest(true);
  }

  /** An input drops line breaks, which would leave a continuation's backslash behind. */
  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.includes("\n")) return;
    event.preventDefault();
    const joined = text.replace(/^\s*#.*$|\\[ \t]*\r?\n/gm, "").replace(/\r?\n/g, " ");
    const { selectionStart, selectionEnd } = this.#input;
    this.#input.setRangeText(joined.trim(), selectionStart ?? 0, selectionEnd ?? 0, "end");
    this.#suggest(false);
  }

  async #submit(): Promise<void> {
    const line = this.#input.value.trim();
    this.#input.value = "";
    this.#suggest(false);
    if (line === "") return;
    this.#history.add(line);
    const canceler = new AbortController();
    this.#running.add(canceler);
    await this.#run(line, canceler);
    this.#running.delete(canceler);
  }

  #cancel(): void {
    for (const canceler of this.#running) canceler.abort();
  }
}
