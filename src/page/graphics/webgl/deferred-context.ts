import { Call, CallQueue } from "../call-queue.ts";
import { DRAWS, drawDescriberFor } from "./draws.ts";
import type { Describer, Gl } from "./gl.ts";
import { normalizerFor } from "./parameters.ts";
import { type Interceptor, type Original, unpatched } from "./patch-webgl.ts";
import { capabilityOf, INDEPENDENT, isFixed, parameterOf } from "./queries.ts";
import { GlState } from "./state.ts";
import { copierFor } from "./uploads.ts";

type Handler = (owner: object, parameters: unknown[]) => unknown;

export interface DeferralHost {
  /** Whether draws may be put off now. */
  mayDefer(): boolean;
  forced(cause: string): void;
  beforeDraw(name: string, parameters: unknown[]): void;
  isPlain2dCanvas(source: unknown): source is HTMLCanvasElement;
}

/** Extensions that change where draws go in ways that we do not follow. */
const UNFOLLOWED = /^(enablei|disablei|colorMaski|polygonMode|clipControl)$|Multiview|PixelLocal/;

const ALLOCATES = /^(renderbuffer|tex)Storage|[tT]exImage/;

/** Decides for each WebGL call whether it waits in the queue, runs at once, or is answered by us. */
export class DeferredContext implements Interceptor {
  readonly queue: CallQueue;
  readonly state: GlState;
  readonly #gl: Gl;
  readonly #host: DeferralHost;
  readonly #handlers = new Map<Original, Handler>();
  /** What gives draws a result besides their pixels: the targets of queries, and transform feedback. */
  readonly #observingDraws = new Set<string>();

  constructor(gl: Gl, host: DeferralHost) {
    this.#gl = unpatched(gl);
    this.#host = host;
    this.queue = new CallQueue(host.forced);
    this.state = new GlState(this.#gl, gl instanceof WebGL2RenderingContext, (cause) =>
      this.queue.flush(cause),
    );
  }

  call(original: Original, owner: object, parameters: unknown[]): unknown {
    let handler = this.#handlers.get(original);
    if (!handler) {
      const { name } = original;
      const describe = drawDescriberFor(name, this.state) ?? this.state.describerFor(name);
      handler = describe ? this.#deferring(original, describe) : this.#immediate(original);
      this.#handlers.set(original, handler);
    }
    return handler(owner, parameters);
  }

  #deferring({ name, method }: Original, describe: Describer): Handler {
    const { queue } = this;
    const { isWebGl2, textures } = this.state;
    const { mayDefer, beforeDraw, isPlain2dCanvas } = this.#host;
    const normalize = normalizerFor(name, method.length, isWebGl2);
    const premultiplies = (): boolean => textures.premultiplies;
    const copy = copierFor(name, { queue, isWebGl2, premultiplies, isPlain2dCanvas });
    const draws = DRAWS.test(name);
    return (owner, parameters) => {
      const isSafe = normalize(parameters);
      if (draws && parameters.length >= method.length) beforeDraw(name, parameters);
      const effect = isSafe ? describe(parameters as never) : undefined;
      // Only a draw is worth starting a queue for, or the upload of a video, which needs a seek.
      const isCostly = draws || (copy && parameters.at(-1) instanceof HTMLVideoElement);
      if (effect && (!queue.empty || (isCostly && this.#observingDraws.size === 0 && mayDefer()))) {
        const payload = copy?.(parameters);
        if (payload || !copy)
          return queue.push(new Call(method, owner, parameters, effect, payload));
      }
      queue.flush(name);
      Reflect.apply(method, owner, parameters);
      if (!isSafe) describe(parameters as never);
    };
  }

  #immediate({ name, method }: Original): Handler {
    const { queue, state } = this;
    const observe = state.observerFor(name);
    const allocates = ALLOCATES.test(name);
    const run: Handler = (owner, parameters) => {
      const result = Reflect.apply(method, owner, parameters);
      if (allocates) state.framebuffers.storageChanged();
      observe?.(result as never, parameters as never);
      return result;
    };
    const inTurn: Handler = (owner, parameters) => {
      queue.flush(name);
      return run(owner, parameters);
    };
    if (INDEPENDENT.test(name)) return run;
    if (name === "linkProgram") {
      return (owner, parameters) =>
        (state.programs.handles.get(parameters[0])?.used ? inTurn : run)(owner, parameters);
    }
    if (name === "getParameter" || name === "isEnabled") {
      const answerOf = name === "isEnabled" ? capabilityOf : parameterOf;
      return (owner, parameters) => {
        if (queue.empty || this.#gl.isContextLost()) return run(owner, parameters);
        const answer = answerOf(state, parameters[0]);
        if (answer !== undefined) return answer;
        return (isFixed(parameters[0]) ? run : inTurn)(owner, parameters);
      };
    }
    if (name === "getError") {
      return (owner, parameters) => {
        // A dead call can fail too.
        queue.runAll(name);
        return run(owner, parameters);
      };
    }
    const [, edge, kind] = /^(begin|end)(Query|TransformFeedback)$/.exec(name) ?? [];
    if (!edge && !UNFOLLOWED.test(name)) return inTurn;
    return (owner, parameters) => {
      const observer = kind === "Query" ? String(parameters[0]) : (kind ?? name);
      if (edge === "end") this.#observingDraws.delete(observer);
      else this.#observingDraws.add(observer);
      return inTurn(owner, parameters);
    };
  }
}
