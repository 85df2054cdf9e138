import type { PlayMode } from "../../protocol/status.ts";
import { quote, suggest } from "../../util/text.ts";
import type { Clock } from "../clock/clock.ts";
import { fieldValue } from "../scene/fields.ts";
import { notFound } from "../scene/lookup-error.ts";
import type { Scene } from "../scene/scene.ts";

export interface Root {
  value: unknown;
  /** How many of the path's segments its name took. */
  length: number;
  origin: "exposed" | "builtIn" | "global";
  note?: string;
}

/** Where a member path with no target can start: exposed and built-in roots, types, page globals. */
export class Roots {
  readonly #scene: Scene;
  readonly #builtIn: () => Record<string, unknown>;
  readonly #readsGlobals: boolean;
  /** Each name with the object that it was given in, so that a getter there stays live. */
  readonly #exposed = new Map<string, Readonly<Record<string, unknown>>>();

  constructor(scene: Scene, builtIn: () => Record<string, unknown>, readsGlobals: boolean) {
    this.#scene = scene;
    this.#builtIn = builtIn;
    this.#readsGlobals = readsGlobals;
  }

  expose(roots: Readonly<Record<string, unknown>>): void {
    if (typeof roots !== "object" || roots === null) {
      throw new TypeError("expose takes an object of names and values: expose({ MatchManager }).");
    }
    for (const name of Object.keys(roots)) this.#exposed.set(name, roots);
  }

  names(): string[] {
    return [...this.#exposed.keys(), ...Object.keys(this.#builtIn()), ...this.#scene.types.names()];
  }

  /** A name may have dots, as `MyGame.BossController` has. The longest that fits wins. */
  find(segments: readonly string[]): Root {
    let builtIn: Record<string, unknown> | undefined;
    for (let length = segments.length; length > 0; length--) {
      const name = segments.slice(0, length).join(".");
      const holder = this.#exposed.get(name);
      if (holder) return { value: holder[name], length, origin: "exposed" };
      builtIn ??= this.#builtIn();
      if (Object.hasOwn(builtIn, name)) return { value: builtIn[name], length, origin: "builtIn" };
      const bound = this.#scene.types.bind(name);
      if (bound) return { value: bound.type, length, origin: "exposed", note: bound.note };
    }
    const [name = ""] = segments;
    const global = this.#readsGlobals ? readGlobal(name) : undefined;
    if (global) return { value: global.value, length: 1, origin: "global" };
    const globals = this.#readsGlobals ? "nor a page global" : "and page globals are off with eval";
    throw notFound(
      () =>
        `${quote(name)} is not an exposed root, ${globals}. ${suggest(name, this.names(), "Roots")}`,
    );
  }

  /** What the game has exposed, and the objects that it came in, whose keys name it. */
  exposedObjects(): object[] {
    const objects = new Set<object>();
    for (const [name, holder] of this.#exposed) {
      const value = fieldValue(holder, name);
      objects.add(holder);
      if (Object(value) === value && !Array.isArray(value) && !ArrayBuffer.isView(value))
        objects.add(value as object);
    }
    return [...objects];
  }
}

/** The roots `Editor` and `Time`, as of now. */
export function playRoots(mode: PlayMode, { frames, time }: Clock): Record<string, unknown> {
  return {
    Editor: { isPlaying: mode !== "stopped", isPaused: mode === "paused" },
    Time: { frameCount: frames.count, time: frames.stamp / 1000, timeScale: time.scale },
  };
}

function readGlobal(name: string): { value: unknown } | undefined {
  const found = name in globalThis ? { value: Reflect.get(globalThis, name) } : undefined;
  // An element with this id is a property of the window too, and a script's `const` shadows it.
  if (Object.hasOwn(globalThis, name) || !/^[a-z$][\w$]*$/i.test(name)) return found;
  try {
    // A classic script's top-level `let`, `const` and `class` can be reached only by name.
    return { value: new Function(`return ${name}`)() };
  } catch {
    return found;
  }
}
