import type { ReplayClient } from "../replay/replay-client.ts";
import { CommandLine } from "./command-line/command-line.ts";
import { dock, splitter } from "./dock.ts";
import { button, h, onKeys, setAttributes, setText } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { releaseFocus } from "./isolation.ts";
import { ConsolePanel } from "./panels/console.ts";
import { Gallery } from "./panels/gallery.ts";
import { Hierarchy } from "./panels/hierarchy.ts";
import { Inspector } from "./panels/inspector.ts";
import { Toolbar } from "./panels/toolbar.ts";
import { Viewer } from "./panels/viewer.ts";
import { WaitList } from "./panels/waits.ts";
import { Picker } from "./picker.ts";
import { handover, preferences } from "./saved.ts";
import { Selection } from "./selection.ts";
import { Session } from "./session.ts";
import { Tabs } from "./tabs.ts";
import { Timeline } from "./timeline/timeline.ts";

/** Puts the panels together, and places them around the game or over it. */
export class Editor {
  readonly #root: ShadowRoot;
  readonly #session: Session;
  readonly #commandLine: CommandLine;
  readonly #toolbar: Toolbar;
  readonly #picker: Picker;
  readonly #timeline: Timeline;
  readonly #frame = h("div", { class: "editor", role: "region", "aria-label": "sameframe editor" });
  readonly #stage = h("div", { class: "stage" });
  readonly #launcher: HTMLElement;

  constructor(client: ReplayClient, root: ShadowRoot) {
    const session = new Session(client);
    const selection = new Selection(session);
    const tabs = new Tabs();
    const viewer = new Viewer(this.#frame);
    const gallery = new Gallery(viewer, (count) => tabs.count("Captures", count));
    const output = new ConsolePanel(session, gallery, (count) => tabs.count("Console", count));
    const waits = new WaitList(session, gallery, (count) => tabs.count("Waits", count));
    const inspector = new Inspector(session, selection);
    const hierarchy = new Hierarchy(session, selection);
    tabs.add("Console", output.element);
    tabs.add("Waits", waits.element);
    tabs.add("Captures", gallery.element);
    this.#root = root;
    this.#session = session;
    this.#commandLine = new CommandLine(client, (line, canceler) => {
      tabs.select("Console");
      return output.run(line, canceler);
    });
    this.#picker = new Picker(session, selection);
    this.#timeline = new Timeline(session);
    this.#picker.element.prepend(this.#timeline.seeker.cover);
    const buttons = { pick: this.#picker.button, back: this.#timeline.back };
    this.#toolbar = new Toolbar(session, buttons, (capture) => {
      gallery.add(capture);
      tabs.select("Captures");
    });

    const drawer = h("div", { class: "drawer" });
    const drawerHead = h("div", { class: "drawer-head" }, tabs.list, this.#commandLine.element);
    drawer.append(splitter(this.#frame, drawer), drawerHead, tabs.panels);
    const panes = [this.#timeline.element, hierarchy.element, inspector.element, drawer];
    this.#frame.append(this.#toolbar.element, this.#stage, ...panes);

    const frameNumber = h("span", { class: "mono dim" });
    const opens = { class: "launcher", "aria-label": "Open the sameframe editor" };
    this.#launcher = button(opens, () => this.toggleFocus(), icon("logo"), frameNumber);
    session.statusRead.on((status) => {
      setAttributes(this.#frame, { "data-clock": status.clock });
      if (session.open) this.#toolbar.show(status);
      else setText(frameNumber, `${status.frame ?? ""}`);
    });
    // Text that is being typed has an undo of its own.
    const unlessTyping = (command: "undo" | "redo") => (): unknown =>
      !root.activeElement?.matches("[data-typing]") && this.#toolbar.undoOrRedo(command);
    onKeys(this.#frame, {
      Escape: () => releaseFocus(root),
      "Ctrl+Z": unlessTyping("undo"),
      "Ctrl+Shift+Z": unlessTyping("redo"),
      "Ctrl+Y": unlessTyping("redo"),
    });
    root.append(this.#picker.element, this.#frame, this.#launcher, viewer.element);
  }

  /** After a seek's reload it shows at once, as it was, and not only when the page has been read. */
  showAsLeft(): boolean {
    const placement = handover.keep("placement", () =>
      this.#session.open ? this.#frame.className : "",
    );
    if (!placement) return false;
    this.#frame.className = placement;
    this.#setOpen(true);
    return true;
  }

  /** Docks around `game`. Without one it floats, and starts as it was left. */
  place(game: HTMLElement | null): void {
    this.#frame.className = `editor ${game ? "docked" : "floating"}`;
    this.#setOpen(game !== null || preferences.load("open") === true);
    this.#timeline.restoreFocus();
    if (game) {
      dock(game, this.#stage);
      return;
    }
    const collapse = iconButton("collapse", "Collapse the editor", ({ detail: clicks }) => {
      this.#setOpen(false);
      preferences.save("open", false);
      if (clicks === 0) this.#launcher.focus();
    });
    collapse.classList.add("collapse");
    this.#toolbar.element.append(collapse);
  }

  /** Moves the keyboard from the game to the command line, or back. */
  toggleFocus(): void {
    this.#open();
    if (this.#commandLine.element.matches(":focus-within")) releaseFocus(this.#root);
    else this.#commandLine.focus();
  }

  /** Function keys, because games use the others, and a modifier's own press would reach the game. */
  shortcutFor(event: KeyboardEvent): (() => unknown) | undefined {
    const { code, ctrlKey, shiftKey, altKey, metaKey, repeat } = event;
    if (ctrlKey && code === "Backquote") return () => this.toggleFocus();
    if (ctrlKey || shiftKey || altKey || metaKey) return undefined;
    if (code === "Escape" && this.#picker.isOn) return () => this.#picker.toggle(false);
    const pick = (): void => {
      this.#open();
      this.#picker.toggle();
    };
    const actions: Record<string, () => unknown> = {
      F2: () => repeat || this.#timeline.markFrame(),
      F7: () => this.#timeline.stepBack(),
      F4: () => repeat || pick(),
      F8: () => repeat || this.#toolbar.playOrPause(),
      F9: () => this.#session.act("editor_step"),
    };
    return actions[code];
  }

  #open(): void {
    if (this.#session.open) return;
    this.#setOpen(true);
    preferences.save("open", true);
  }

  #setOpen(open: boolean): void {
    this.#session.open = open;
    this.#frame.hidden = !open;
    this.#picker.element.hidden = !open;
    this.#launcher.hidden = open;
    if (!open) this.#picker.toggle(false);
    this.#session.refresh();
  }
}
