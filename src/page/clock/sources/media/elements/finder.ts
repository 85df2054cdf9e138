import { Signal } from "../../../../../util/signal.ts";
import { around, aroundConstructor, aroundSetter } from "../../../../platform/patch.ts";
import type { ShadowRoots } from "../../../../platform/shadow-roots.ts";

const EVENTS = `abort canplay canplaythrough durationchange emptied ended error loadeddata
  loadedmetadata loadstart pause play playing progress ratechange resize seeked seeking stalled
  suspend timeupdate volumechange waiting`.split(/\s+/);

/** Finds the game's audio and video elements, in the page or not, and hears their events first. */
export class ElementFinder {
  readonly found = new Signal<HTMLMediaElement>();
  /** A listener can stop the event, and the game then never hears it. */
  readonly heard = new Signal<{ element: HTMLMediaElement; event: Event }>();
  readonly #known = new WeakSet<object>();
  readonly #events = new WeakSet<Event>();

  constructor(roots: ShadowRoots) {
    this.#listen(window);
    roots.attached.on((root) => this.#listen(root));
    aroundConstructor<HTMLAudioElement>("Audio", (construct) => this.add(construct()));
    for (const name of ["createElement", "createElementNS"])
      around(Document.prototype, name, (call) => this.add(call()));
  }

  /** Call it after the other patches, so that they know the element of a clone or of markup. */
  findOnUse(): void {
    const use = (call: () => unknown, element: unknown): unknown => {
      this.add(element);
      return call();
    };
    const { prototype } = HTMLMediaElement;
    for (const name of ["play", "load"]) around(prototype, name, use);
    for (const name of ["src", "currentTime"])
      aroundSetter(prototype, name, (set, on) => use(set, on));
  }

  add<Value>(value: Value): Value {
    if (!(value instanceof HTMLMediaElement) || this.#known.has(value)) return value;
    this.#known.add(value);
    this.#listen(value);
    this.found.emit(value);
    return value;
  }

  #listen(target: EventTarget): void {
    for (const type of EVENTS) target.addEventListener(type, this.#hear, { capture: true });
  }

  readonly #hear = (event: Event): void => {
    const { target } = event;
    const element = target instanceof HTMLSourceElement ? target.parentElement : target;
    if (!(element instanceof HTMLMediaElement) || this.#events.has(event)) return;
    this.#events.add(event);
    this.heard.emit({ element: this.add(element), event });
  };
}
