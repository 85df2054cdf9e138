import { around } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";
import { isOwnWindow } from "./own-window.ts";

/** `requestAnimationFrame`, under its old name too. A bad call is left for the browser to refuse. */
export function frameCallbacks({ frames }: SourceHost): void {
  for (const name of ["requestAnimationFrame", "webkitRequestAnimationFrame"]) {
    around(globalThis, name, (call, self, [callback]) =>
      isOwnWindow(self) && typeof callback === "function"
        ? frames.request(callback as FrameRequestCallback)
        : call(),
    );
  }
  for (const name of ["cancelAnimationFrame", "webkitCancelAnimationFrame"]) {
    around(globalThis, name, (call, self, parameters) =>
      isOwnWindow(self) && parameters.length > 0
        ? frames.cancel((parameters[0] as number) | 0)
        : call(),
    );
  }
}
