import type { Capture } from "../../protocol/commands/capture.ts";
import type { LogEntry } from "../../protocol/console-log.ts";
import type { Envelope, Failure } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import { button, h } from "../dom.ts";
import { iconButton } from "../icons.ts";
import type { Session } from "../session.ts";
import type { Gallery } from "./gallery.ts";
import { readLog } from "./log-reader.ts";
import { imageOf, type KeptCapture } from "./viewer.ts";

const REST_MS = 250;
const ONE_LINE = 240;

/** The game's log, and between its lines the commands that were typed, with their answers. */
export class ConsolePanel {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #gallery: Gallery;
  readonly #onErrors: (count: number) => void;
  readonly #log = h("div", {
    class: "log",
    role: "log",
    "aria-label": "Console",
    "data-empty": "The game's log and your commands appear here. Type help to list the commands.",
  });
  readonly #scroller = h("div", { class: "scrolls from-end", tabindex: 0 }, this.#log);
  #cursor = 0;
  #errors = 0;

  constructor(session: Session, gallery: Gallery, onErrors: (count: number) => void) {
    const clear = iconButton("clear", "Clear the console", () => {
      this.#log.replaceChildren();
      this.#countErrors(-this.#errors);
    });
    this.element = h("div", { class: "console" }, this.#scroller, clear);
    this.#session = session;
    this.#gallery = gallery;
    this.#onErrors = onErrors;
    session.watch(
      () => this.#load(),
      () => REST_MS,
    );
  }

  async run(commandLine: string, canceler: AbortController): Promise<void> {
    const cancel = button({ class: "small" }, () => canceler.abort(), "Cancel");
    const answer = h("div", { class: "answer dim" }, "Running… ", cancel);
    const body = h("div", {}, h("div", { class: "typed" }, commandLine), answer);
    const row = line("command", "›", body);
    this.#append([row]);
    this.#scroller.scrollTop = 0;
    const { client } = this.#session;
    const reply = await client.exec({ commandLine, whenReady: true }, { signal: canceler.signal });
    answer.className = reply.success ? "answer" : "answer failed";
    const warnings = (reply.warnings ?? []).map((text) => h("div", { class: "warned" }, text));
    answer.replaceChildren(...this.#describe(reply), ...warnings);
    // Code that threw inside the command is not in the game's log, so it is counted here.
    if (!reply.success && reply.frame !== undefined) this.#countErrors(1);
    if (row.offsetHeight > this.#scroller.clientHeight) row.scrollIntoView({ block: "start" });
    await this.#session.showEdits();
  }

  #describe(reply: Envelope): (Node | string)[] {
    if (!reply.success) return [failureOf(reply)];
    // Lines of text, such as help, cannot be read as JSON.
    if (typeof reply.result === "string" && reply.result.includes("\n"))
      return [clip(reply.result, LIMITS.editor.resultLength)];
    const captures: KeptCapture[] = [];
    const gallery = this.#gallery;
    // The captures in list_waits have no pixels, and must not take the place of those that do.
    let isListing = false;
    const compact = JSON.stringify(reply.result, function (this: object, key, value) {
      isListing ||= key === "waits";
      if (isListing || !isCapture(value)) return value;
      captures.push(gallery.add(value, this));
      return { ...value, base64: undefined };
    });
    const text = compact.length > ONE_LINE ? JSON.stringify(JSON.parse(compact), null, 2) : compact;
    const thumbnails = captures.map((kept) =>
      button({ class: "thumbnail" }, () => gallery.view(kept), imageOf(kept)),
    );
    return [...thumbnails, h("div", {}, clip(text, LIMITS.editor.resultLength))];
  }

  async #load(): Promise<void> {
    const news = await readLog(this.#session.client, this.#cursor);
    if (!news) return;
    this.#cursor = news.cursor;
    const gap = news.skipped > 0 ? [line("debug", "", `${news.skipped} lines are not shown.`)] : [];
    this.#append([...news.earlierErrors.map(logLine), ...gap, ...news.latest.map(logLine)]);
    this.#countErrors(news.errorCount);
  }

  #countErrors(more: number): void {
    this.#errors += more;
    this.#onErrors(this.#errors);
  }

  /** The oldest rows make room. Errors are spared, until they fill half of it. */
  #append(rows: HTMLElement[]): void {
    const { consoleRows } = LIMITS.editor;
    this.#log.append(...rows);
    const excess = this.#log.childElementCount - consoleRows;
    if (excess <= 0) return;
    const errors = this.#log.querySelectorAll(".error, .line:has(.failed)");
    const spared = new Set([...errors].slice(-consoleRows / 2));
    const others = [...this.#log.children].filter((row) => !spared.has(row));
    for (const row of others.slice(0, excess)) row.remove();
  }
}

function isCapture(value: Partial<Capture> | null | undefined): value is Capture {
  return value?.encoding === "png" && typeof (value.base64 ?? value.savedPath) === "string";
}

function failureOf({ error, errorCode, errorDetails, frame }: Failure): HTMLElement {
  const note = frame === undefined ? errorCode : `${errorCode} on frame ${frame}`;
  return withStack(h("span", {}, `${error} `, h("span", { class: "dim" }, note)), errorDetails);
}

function withStack<Text extends Node | string>(
  text: Text,
  stack: string | undefined,
): Text | HTMLElement {
  return stack ? h("details", {}, h("summary", {}, text), stack) : text;
}

function logLine({ level, frame, message, stack }: LogEntry): HTMLElement {
  return line(level, `${frame}`, withStack(message, stack));
}

function line(kind: string, margin: string, body: Node | string): HTMLElement {
  const content = h("div", { class: "message" }, body);
  return h("div", { class: `line ${kind}` }, h("span", { class: "margin" }, margin), content);
}
