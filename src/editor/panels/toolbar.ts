import type { Capture } from "../../protocol/commands/capture.ts";
import type { Status } from "../../protocol/status.ts";
import { button, group, h, setAttributes, setText } from "../dom.ts";
import { icon, iconButton } from "../icons.ts";
import { releaseFocus } from "../isolation.ts";
import { queueHolder, type Session } from "../session.ts";

const NOTICE_MS = 3000;
const FAILURE_MS = 12_000;

/** Play controls, the frame number, undo, and the capture buttons. */
export class Toolbar {
  readonly element = h("header", { class: "toolbar" });
  readonly #session: Session;
  readonly #play: HTMLElement;
  readonly #pause: HTMLElement;
  readonly #frame = h("span", { class: "frame-number", role: "timer", "aria-label": "Frame" });
  readonly #state = h("span", { class: "state" });
  readonly #detail = h("span", { class: "detail dim" });
  readonly #cancel = button(
    { class: "small", hidden: true },
    () => this.#cancelWait(),
    "Cancel wait",
  );
  readonly #notice = h("div", { class: "notice", role: "status" });
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    session: Session,
    { pick, back }: Record<"pick" | "back", HTMLElement>,
    onCapture: (capture: Capture) => void,
  ) {
    this.#session = session;
    session.onNotice = (text, failed) => this.#showNotice(text, failed);
    const capture = (command: string, parameters?: object) => async (): Promise<void> => {
      const reply = await session.act<Capture>(command, parameters);
      if (reply.success) onCapture(reply.result);
    };
    this.#play = iconButton("play", "Play", () => session.act("editor_play"), "F8");
    this.#pause = iconButton("pause", "Pause", () => this.playOrPause(), "F8");
    const controls = group(
      "Play mode",
      this.#play,
      this.#pause,
      back,
      iconButton("step", "Step one frame", () => session.act("editor_step"), "F9"),
      iconButton("stop", "Stop", () => session.act("editor_stop")),
    );
    // Whoever clicks one of these is about to press the game's keys.
    controls.addEventListener("click", ({ detail: clicks }) => {
      if (clicks > 0) releaseFocus(this.element.getRootNode());
    });
    this.element.append(
      h("span", { class: "brand" }, icon("logo"), h("span", {}, "sameframe")),
      controls,
      h("span", { class: "readout" }, h("span", { class: "dim" }, "frame"), this.#frame),
      h("span", { class: "status" }, this.#state, this.#detail, this.#cancel),
      group("Select", pick),
      group(
        "Edits",
        iconButton("undo", "Undo", () => this.undoOrRedo("undo")),
        iconButton("redo", "Redo", () => this.undoOrRedo("redo")),
      ),
      group(
        "Capture",
        iconButton("camera", "Capture the canvas", capture("capture_game_view")),
        iconButton(
          "screen",
          "Capture the screen",
          capture("capture_game_view", { source: "screen" }),
        ),
        iconButton("scene", "Capture the scene", capture("capture_scene_view")),
      ),
      this.#notice,
    );
  }

  show(status: Status): void {
    const { playMode, frame } = status;
    const state = status.status === "ready" ? `${playMode}` : status.status;
    setText(this.#frame, `${frame ?? "–"}`);
    setText(this.#state, state);
    setAttributes(this.#state, { "data-state": state });
    setText(this.#detail, detailOf(status));
    setAttributes(this.#detail, { title: detailOf(status) });
    this.#cancel.hidden = status.running !== "wait_for";
    setAttributes(this.#play, { "aria-pressed": playMode === "playing" });
    setAttributes(this.#pause, {
      "aria-pressed": playMode === "paused",
      disabled: playMode === "stopped" && !canPause(status),
    });
  }

  async playOrPause(): Promise<void> {
    const pauses = canPause(await this.#session.client.status());
    if (!pauses) releaseFocus(this.element.getRootNode());
    await this.#session.act(pauses ? "editor_pause" : "editor_play");
  }

  async undoOrRedo(command: "undo" | "redo"): Promise<void> {
    const reply = await this.#session.act<{ undone?: string; redone?: string }>(command);
    if (!reply.success) return;
    const edit = reply.result.undone ?? reply.result.redone;
    const done = edit ? `${command === "undo" ? "Undid" : "Redid"} ${edit}.` : undefined;
    this.#showNotice(reply.warnings?.join(" ") ?? done ?? `Nothing to ${command}.`, false);
    await this.#session.showEdits();
  }

  /** No wait can be armed behind the one that holds the queue, so that is the last. */
  async #cancelWait(): Promise<void> {
    const { client } = this.#session;
    const [{ waits }, { running }] = await Promise.all([
      client.call("list_waits"),
      client.status(),
    ]);
    const wait_id = waits.findLast(({ state }) => state === "pending")?.waitId;
    if (wait_id && running === "wait_for") await this.#session.act("wait_cancel", { wait_id });
  }

  #showNotice(text: string, failed: boolean): void {
    setText(this.#notice, text);
    this.#notice.classList.toggle("failed", failed);
    clearTimeout(this.#noticeTimer);
    const shownMs = failed ? FAILURE_MS : NOTICE_MS;
    this.#noticeTimer = setTimeout(() => setText(this.#notice, ""), shownMs);
  }
}

function detailOf(status: Status): string {
  const { error, startError, pending = [], running, queued, clock, renderer } = status;
  if (error ?? startError) return `${error ?? startError}`;
  if (pending.length > 0) return `waiting for ${pending.join("; ")}`;
  if (queueHolder(status)) {
    return `${running} holds the queue${queued ? `, ${queued} behind it` : ""}`;
  }
  return [`${clock} clock`, renderer].filter(Boolean).join(" · ");
}

/** A stopped game may be playing recorded frames, which to start it would drop. */
function canPause({ playMode, clock, run }: Status): boolean {
  const isReplaying = clock === "paced" && run?.end !== undefined;
  return playMode === "playing" || (playMode === "stopped" && isReplaying);
}
