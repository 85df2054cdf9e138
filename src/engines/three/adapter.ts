/** Finds three.js through the hook that it has for its developer tools, which survives bundling. */
import type { Object3D, WebGLRenderer } from "three";
import type { EngineAdapter } from "../../page/scene/adapter.ts";
import { nodeReader } from "./nodes.ts";
import { watchRenderer } from "./view.ts";

const HOOK = "__THREE_DEVTOOLS__";

export const threeAdapter: EngineAdapter<Object3D> = {
  name: "three.js",
  install(host) {
    let revision = "";
    const onRegister = host.guard((event: Event) => {
      revision = (event as CustomEvent).detail.revision;
    });
    const onObserve = host.guard((event: Event) => {
      const subject: Partial<WebGLRenderer> = (event as CustomEvent).detail;
      if (subject.domElement && subject.render)
        watchRenderer(host, subject as WebGLRenderer, revision);
    });
    // The real developer tools may set the hook too, before or after us. Both then hear of all.
    let hook: EventTarget;
    const listenOn = (target: EventTarget): void => {
      hook = target;
      target?.addEventListener?.("register", onRegister);
      target?.addEventListener?.("observe", onObserve);
    };
    listenOn(Reflect.get(globalThis, HOOK) ?? new EventTarget());
    Object.defineProperty(globalThis, HOOK, { configurable: true, get: () => hook, set: listenOn });
    return nodeReader(host);
  },
};
