import type { Rect } from "../../protocol/image.ts";
import { Signal } from "../../util/signal.ts";
import type { Canvases } from "../platform/canvases.ts";
import { PrototypeHooks } from "../platform/prototype-hooks.ts";
import type { EngineAdapter, EngineHost, View } from "./adapter.ts";
import { ask, attempt, type Engine, type EngineView, lacks, noEngine } from "./engine.ts";
import { PaintedText } from "./painted-text.ts";
import { checkedAdapter } from "./user-adapter.ts";

type PageCanvases = Pick<
  Canvases,
  "contextRequested" | "mayBeGame" | "largest" | "inUse" | "contextOf"
>;

/** The page's engines and their views. The main view has the stage. */
export class Engines {
  /** The main view has just rendered to the screen. */
  readonly rendered = new Signal();
  /** Any view has, to this canvas. */
  readonly drew = new Signal<HTMLCanvasElement>();
  readonly paintedText = new PaintedText();
  readonly installed: Engine[] = [];
  /** Those that have had a view. Their nodes can still be read when that is gone. */
  readonly found: Engine[] = [];
  readonly #canvases: PageCanvases;
  readonly #frames: { count: number };
  readonly #hooks = new PrototypeHooks();
  readonly #leftoverReaders = new Map<Engine, Parameters<EngineHost["readLeftovers"]>[0]>();

  constructor(canvases: PageCanvases, frames: { count: number } = { count: 0 }) {
    this.#frames = frames;
    this.#canvases = canvases;
  }

  install(adapter: EngineAdapter, { rank = this.installed.length, isUsers = false } = {}): void {
    const engine = { name: adapter.name, rank, isUsers } as Engine;
    this.installed[rank] = Object.assign(engine, { views: [], isStarting: false });
    attempt(engine, () => {
      engine.nodes = adapter.install(this.#hostFor(engine));
    });
  }

  /** A user's adapter. It replaces one of its name, so that it can be mended without a reload. */
  register(given: unknown): void {
    const adapter = checkedAdapter(given);
    const earlier = this.installed.find(({ name }) => name === adapter.name);
    if (earlier && !earlier.isUsers)
      throw new TypeError(`registerEngine: ${adapter.name} is built in. Choose another name.`);
    if (earlier) {
      earlier.failure = "It was replaced.";
      this.#leftoverReaders.delete(earlier);
      if (this.found.includes(earlier)) this.found.splice(this.found.indexOf(earlier), 1);
    }
    this.install(adapter, { rank: earlier?.rank, isUsers: true });
  }

  /** The engines' own views, then those of the shown canvases that no engine draws on. */
  views(): EngineView[] {
    const views = this.#ownViews();
    const taken = new Set(views.map(({ view }) => view.canvas()));
    const leftovers = this.#canvases
      .inUse()
      .filter((canvas) => !taken.has(canvas))
      .filter((canvas) => canvas.checkVisibility({ visibilityProperty: true }))
      .sort((a, b) => b.width * b.height - a.width * a.height);
    for (const [engine, viewOf] of this.#leftoverReaders) {
      for (const canvas of leftovers) {
        const view = attempt(engine, () => viewOf(canvas, this.#canvases.contextOf(canvas)));
        if (view) views.push({ engine, view });
        if (view && !this.found.includes(engine)) this.found.push(engine);
      }
    }
    return views;
  }

  /** The main view, which is the first adapter's largest, then the others that are on the page. */
  #ownViews(): EngineView[] {
    const sized: (EngineView & { area: number })[] = [];
    for (const engine of this.found) {
      for (const view of engine.views) {
        const canvas = attempt(engine, () => view.canvas()) as HTMLCanvasElement | undefined;
        const area = canvas?.isConnected ? canvas.width * canvas.height || 1 : 0;
        if (!engine.failure && this.#canvases.mayBeGame(canvas)) sized.push({ engine, view, area });
      }
    }
    sized.sort((a, b) => a.engine.rank - b.engine.rank || b.area - a.area);
    const shown = sized.filter(({ area }) => area > 0);
    return shown.length > 0 ? shown : sized.slice(0, 1);
  }

  /** Asked at every render, so a page's only view is not measured. */
  #isMain(view: View): boolean {
    const engine = this.found[0];
    if (this.found.length > 1 || engine?.views.length !== 1)
      return this.#ownViews()[0]?.view === view;
    const canvas = attempt(engine, () => view.canvas()) as HTMLCanvasElement | undefined;
    return engine.views[0] === view && !engine.failure && this.#canvases.mayBeGame(canvas);
  }

  /** Each engine, its version and its back end. Undefined while the page has none. */
  describe(): string | undefined {
    const names = this.views().map(({ engine, view }) => attempt(engine, () => view.describe()));
    return [...new Set(names.filter(Boolean))].join(", ") || undefined;
  }

  /** Whether the game is ready as soon as its main view has rendered, and no sooner. */
  readyByRender(): boolean {
    const view = this.#ownViews()[0]?.view;
    return view !== undefined && !view.readyByLoad;
  }

  /** Whether an engine keeps the game's objects, as plain canvas calls and the DOM do not. */
  hasOwnView(): boolean {
    return this.#ownViews().length > 0;
  }

  /** Whether an engine with texts of its own is on the page, or on its way. */
  readsText(): boolean {
    if (this.isStarting()) return true;
    const reads = this.views().some(({ engine: { nodes } }) => nodes.text && !nodes.usesDomText);
    return reads && !this.hasOnlyOverlays();
  }

  /** Whether all that is drawn on canvases is an effect, such as confetti, over a game in the DOM. */
  hasOnlyOverlays(): boolean {
    return this.#ownViews().length === 0 && this.#canvases.inUse().length > 0 && !this.canvas();
  }

  isStarting(): boolean {
    return this.installed.some(({ isStarting }) => isStarting);
  }

  /**
   * The game's canvas, which is captured and from whose top left all points count. It is the largest
   * on the page, unless the main view can repaint its own.
   */
  canvas(): HTMLCanvasElement | undefined {
    const view = this.#ownViews()[0]?.view;
    const element = view?.canvas();
    const own = element?.localName === "canvas" ? (element as HTMLCanvasElement) : undefined;
    return own?.isConnected && !view?.repaintsPartly && view?.repaint
      ? own
      : (this.#canvases.largest() ?? own);
  }

  /** Built-in roots for member paths. Where two views have the same name, the earlier wins. */
  roots(): Record<string, unknown> {
    const roots = this.#ownViews().map(({ engine, view }) => ask(engine, () => view.roots?.()));
    return Object.assign({}, ...roots.reverse());
  }

  /** Whether the canvas can be drawn again without a frame. */
  canRepaint(canvas: HTMLCanvasElement): boolean {
    return this.#ownViews().some(({ view }) => view.repaint && view.canvas() === canvas);
  }

  repaintsPartly(canvas: HTMLCanvasElement): boolean {
    return this.views().some(({ view }) => view.repaintsPartly && view.canvas() === canvas);
  }

  /** Draws one canvas again, or all. False if none could be. */
  repaint(canvas?: HTMLCanvasElement): boolean {
    const views = this.views().filter(({ view }) => !canvas || view.canvas() === canvas);
    return views.map(({ view }) => view.repaint?.()).includes(true);
  }

  /** Draws an area of the main view off screen, about `width` pixels wide. */
  drawArea(area: Rect, width: number): CanvasImageSource {
    const [main] = this.views();
    if (!main) throw noEngine("Use capture_game_view.");
    if (!main.view.drawArea) throw lacks(main.engine, "draw a scene view. Use capture_game_view.");
    return main.view.drawArea(area, width);
  }

  /** Runs `release`, and keeps every engine from making clicks of the events that it sends. */
  withoutClicks(release: () => void): void {
    let muted = release;
    for (const { view } of this.views()) {
      const inner = muted;
      if (view.picking?.withoutClicks) muted = (): void => view.picking?.withoutClicks?.(inner);
    }
    muted();
  }

  #hostFor(engine: Engine): EngineHost {
    let usesHooks = false;
    const guard: EngineHost["guard"] =
      (listener) =>
      (...given) =>
        attempt(engine, () => listener(...given));
    const hook =
      (event: "read" | "assign") =>
      <Subject>(name: string, listener: (subject: Subject) => void): void => {
        usesHooks = true;
        this.#hooks.add(name, event, guard(listener as (subject: object) => void));
      };
    return {
      guard,
      frame: () => this.#frames.count,
      addView: guard((view) => {
        if (!this.found.includes(engine)) this.found.push(engine);
        if (!engine.views.includes(view)) engine.views.push(view);
      }),
      readLeftovers: (viewOf) => void this.#leftoverReaders.set(engine, viewOf),
      removeView: (view) => {
        engine.views = engine.views.filter((other) => other !== view);
      },
      rendered: (view) => {
        // An engine that needs no hooks may be a backdrop or a loading screen for one that does.
        if (usesHooks) this.#hooks.removeAll();
        const canvas = attempt(engine, () => view.canvas());
        if (canvas) this.drew.emit(canvas as HTMLCanvasElement);
        if (this.#isMain(view)) this.rendered.emit();
      },
      setStarting: guard((isStarting) => {
        engine.isStarting = isStarting;
      }),
      onContext: (listener) => {
        const guarded = guard(listener);
        this.#canvases.contextRequested.on(({ type, attributes, canvas }) =>
          guarded(type, attributes, canvas),
        );
      },
      onAssign: hook("assign"),
      onRead: hook("read"),
      paintedText: this.paintedText,
    };
  }
}
