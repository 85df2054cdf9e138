import { around, aroundConstructor } from "../../platform/patch.ts";
import { describeUrl } from "../load-name.ts";
import type { SourceHooks, SourceHost } from "../source.ts";

const CODECS = ["AudioDecoder", "AudioEncoder", "ImageDecoder", "VideoDecoder", "VideoEncoder"];
const SVG_ANIMATIONS = "animate, animateMotion, animateTransform";

/** What talks to the game from outside the page, on real time. All that can be done is to say so. */
export function onlyListed({ uncontrolled, roots }: SourceHost): SourceHooks {
  const list =
    (source: string, describe: (first: string) => string) =>
    <Result>(call: () => Result, [first]: unknown[]): Result => {
      const result = call();
      uncontrolled(source, `${describe(String(first))} runs on real time`);
      return result;
    };
  const onCall = (owner: object | undefined, name: string, use: ReturnType<typeof list>): void =>
    around(owner, name, (call, _, parameters) => use(call, parameters));

  aroundConstructor(
    "SharedWorker",
    list("worker", (url) => `the shared worker ${describeUrl(url)}`),
  );
  aroundConstructor(
    "BroadcastChannel",
    list("channel", (name) => `the BroadcastChannel ${name}`),
  );
  const registered = list("worker", (url) => `the service worker ${describeUrl(url)}`);
  onCall(globalThis.ServiceWorkerContainer?.prototype, "register", registered);
  onCall(
    globalThis.ServiceWorker?.prototype,
    "postMessage",
    list("worker", () => "a service worker"),
  );
  onCall(
    globalThis.SpeechSynthesis?.prototype,
    "speak",
    list("audio", () => "speech"),
  );
  onCall(
    globalThis.LockManager?.prototype,
    "request",
    list("lock", (name) => `the lock ${name}`),
  );
  for (const name of CODECS)
    aroundConstructor(
      name,
      list("codec", () => name),
    );
  return {
    // Only a screenshot shows these, so no frame pays for the search.
    untilShown(): undefined {
      const animations = roots.queryAll(SVG_ANIMATIONS);
      if (animations.some((one) => one.closest("svg")?.checkVisibility()))
        uncontrolled("svg", "an SVG <animate> runs on real time");
    },
  };
}
