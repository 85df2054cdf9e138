import { around } from "../../platform/patch.ts";
import type { SourceHooks, SourceHost } from "../source.ts";
import { isOwnWindow } from "./own-window.ts";

const API = "setTimeout";

/** `setTimeout`, `setInterval` and `AbortSignal.timeout`. A bad call is left for the browser to refuse. */
export function timeouts({ timers }: SourceHost): SourceHooks {
  // biome-ignore lint/security/noGlobalEval: a timer given as text runs in the global scope.
  const evaluate = globalThis.eval;

  for (const [name, repeats] of Object.entries({ setTimeout: false, setInterval: true })) {
    around(globalThis, name, (call, self, parameters) => {
      if (!isOwnWindow(self) || parameters.length === 0) return call();
      const [given, delay, ...rest] = parameters;
      const handler = typeof given === "function" ? given : evaluate.bind(undefined, `${given}`);
      const run = (): void => Reflect.apply(handler, globalThis, rest);
      return timers.set(run, (delay as number) | 0, { repeats, api: API, handler });
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    around(globalThis, name, (call, self, [id]) =>
      isOwnWindow(self) ? timers.clear((id as number) | 0, API) : call(),
    );
  }

  around(AbortSignal, "timeout", (call, _, [delay]) => {
    call();
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(new DOMException("signal timed out", "TimeoutError"));
    timers.set(abort, Math.trunc(Number(delay)));
    return controller.signal;
  });

  return {
    warnings: () =>
      timers.runaway === undefined
        ? []
        : [
            `The timer \`${timers.runaway}\` keeps re-arming itself at 0 ms. It fires every 4 ms of game time, as in a browser, which slows stepping.`,
          ],
  };
}
