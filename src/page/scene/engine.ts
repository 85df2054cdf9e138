import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { Rect } from "../../protocol/image.ts";
import { contentRect } from "../platform/canvases.ts";
import type { NodeReader, View } from "./adapter.ts";

/** An installed adapter. */
export interface Engine {
  readonly name: string;
  /** Its place in the list of adapters. An earlier one is preferred as the page's main engine. */
  readonly rank: number;
  /** It came through `registerEngine`. */
  readonly isUsers?: boolean;
  nodes: NodeReader;
  views: View[];
  isStarting: boolean;
  /** Set once it has thrown inside the game. It has no views from then on, and is told nothing. */
  failure?: string;
}

export interface EngineView {
  readonly engine: Engine;
  readonly view: View;
}

/** The part of the viewport in fractions of which a view's boxes count. */
export function areaOfView(view: View): Rect | undefined {
  const canvas = view.canvas();
  return view.area?.() ?? (canvas && contentRect(canvas));
}

/** Runs a question to the engine's adapter. If that throws, the question is `unsupported`. */
export function ask<Answer>(engine: Engine, question: () => Answer): Answer {
  try {
    return question();
  } catch (thrown) {
    throw new CommandError("unsupported", failureOf(engine, thrown), { engine: engine.name });
  }
}

/** For calls that must not throw, such as those inside the game. A throw retires the adapter. */
export function attempt<Result>(engine: Engine, work: () => Result): Result | undefined {
  try {
    return engine.failure === undefined ? work() : undefined;
  } catch (thrown) {
    Object.assign(engine, { failure: failureOf(engine, thrown), views: [], isStarting: false });
    // The Canvas 2D reader may go on in its place, so that no command would tell its author.
    if (engine.isUsers) globalThis.console.warn(`sameframe: ${engine.failure}`);
    return undefined;
  }
}

/** The error for a capability that the adapter lacks. `cannot` goes on from "cannot". */
export function lacks({ name }: Engine, cannot: string): CommandError {
  return new CommandError("unsupported", `The ${name} adapter cannot ${cannot}`, { engine: name });
}

export function noEngine(instead: string): CommandError {
  const message = `This page has no engine whose scene can be read. ${instead}`;
  return new CommandError("unsupported", message);
}

function failureOf({ name, isUsers }: Engine, thrown: unknown): string {
  const hint = isUsers ? "" : " on this game, perhaps on a version that it does not know";
  return `The ${name} adapter failed${hint}: ${messageOf(thrown).replace(/\.?$/, ".")}`;
}
