import { messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { recordingText } from "../../protocol/recording.ts";
import { readRecording } from "../../replay/read-recording.ts";
import { button, h } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { tabState } from "../saved.ts";
import type { Session } from "../session.ts";

/** Saves the run as a file, and plays one in this page. */
export class RecordingFiles {
  readonly save = iconButton("save", "Save the recording", () => this.#tell(this.#save()));
  readonly open = iconButton("open", "Open a recording", () => this.#input.click());
  /** The hidden parts: the file chooser, and the question about a recording that holds code. */
  readonly element: HTMLElement;
  readonly #input = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  readonly #question = h("div", { class: "question", role: "alertdialog", hidden: true });
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    this.element = h("div", { class: "files" }, this.#input, this.#question);
    this.#input.addEventListener("change", () => {
      const [file] = this.#input.files ?? [];
      this.#input.value = "";
      if (file) void this.#tell(this.#open(file));
    });
  }

  async #save(): Promise<void> {
    const recording = await this.#session.client.recording({ future: true });
    const href = URL.createObjectURL(new Blob([recordingText(recording)]));
    const download = "recording.json";
    h("a", { href, download }).click();
    URL.revokeObjectURL(href);
    this.#session.onNotice(
      [`Downloaded ${download}.`, ...(recording.omitted ?? [])].join(" "),
      false,
    );
  }

  async #open(file: File, runsCode?: boolean): Promise<void> {
    const { fileBytes } = LIMITS.recording;
    if (file.size > fileBytes)
      throw new Error(`${file.name} is over the limit of ${fileBytes / 1e6} MB for a recording.`);
    const recording = readRecording(await file.text());
    // Whoever opens it here wants it played on this game, wherever it was made.
    const url = new URL(recording.url).origin === location.origin ? undefined : location.href;
    try {
      tabState.save("opened", true);
      await this.#session.client.replay(recording, { url, eval: runsCode });
    } catch (thrown) {
      tabState.save("opened", undefined);
      if (Object(thrown).errorCode !== "recording_has_code") throw thrown;
      this.#ask(file);
    }
  }

  #ask(file: File): void {
    const answer = (text: string, runsCode?: boolean): HTMLElement =>
      button(
        { class: "small" },
        () => {
          this.#question.hidden = true;
          if (runsCode !== undefined) void this.#tell(this.#open(file, runsCode));
        },
        text,
      );
    const cancel = answer("Cancel");
    const text = `${file.name} holds JavaScript. Run it only if you trust the file.`;
    this.#question.replaceChildren(
      h("p", {}, text),
      answer("Leave it out", false),
      answer("Run it", true),
      cancel,
    );
    this.#question.ariaLabel = text;
    this.#question.hidden = false;
    cancel.focus();
  }

  async #tell(work: Promise<void>): Promise<void> {
    await work.catch((thrown) => this.#session.onNotice(messageOf(thrown), true));
  }
}
