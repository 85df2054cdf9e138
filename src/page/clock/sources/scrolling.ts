import { around, aroundSetter } from "../../platform/patch.ts";

/** A smooth scroll runs on real time, so it would be somewhere else on a given frame of each run. */
export function instantScrolling(): void {
  for (const owner of [window, Element.prototype]) {
    for (const name of ["scroll", "scrollTo", "scrollBy"]) {
      around(owner, name, (call, _, parameters) => {
        const [x, y] = parameters;
        const options = parameters.length > 1 ? { left: x ?? 0, top: y ?? 0 } : x;
        // Anything else scrolls nowhere, or is an error for the browser to report.
        if (typeof options !== "object" || !options) return call();
        const { left, top } = options as ScrollToOptions;
        parameters.splice(0, Infinity, { left, top, behavior: "instant" });
        return call();
      });
    }
  }
  around(Element.prototype, "scrollIntoView", (call, _, parameters) => {
    const options = parameters[0] === false ? { block: "end" } : (parameters[0] as object);
    parameters[0] = { ...options, behavior: "instant" };
    return call();
  });
  // An element's own `scrollTo` may be the game's, and may set these.
  const { scrollTo } = Element.prototype;
  for (const [name, side] of Object.entries({ scrollLeft: "left", scrollTop: "top" })) {
    aroundSetter<Element>(Element.prototype, name, (_, element, value) =>
      Reflect.apply(scrollTo, element, [{ [side]: Number(value) }]),
    );
  }
}
