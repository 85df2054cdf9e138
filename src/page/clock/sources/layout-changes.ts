import { around } from "../../platform/patch.ts";

/** A layout that changes this many times in a row feeds on itself, and is not waited for again. */
const MOST_CHANGES = 30;

/** Tells whether, since it was last asked, a resize event or an observer's callback has become due. */
export function watchLayout(): () => boolean {
  /** Held weakly, as an observer holds them. */
  const sizes = new Map<WeakRef<Element>, number>();
  const observed = new WeakSet<Element>();
  let [width, height] = [innerWidth, innerHeight];
  let isDue = false;
  let changes = 0;

  for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
    around(prototype, "observe", (call, observer, parameters) => {
      call();
      isDue = true;
      const element = parameters[0] as Element;
      if (!(observer instanceof ResizeObserver) || observed.has(element)) return;
      observed.add(element);
      sizes.set(new WeakRef(element), sizeOf(element));
    });
  }

  return () => {
    if (changes >= MOST_CHANGES) return false;
    let changed = isDue || width !== innerWidth || height !== innerHeight;
    if (changed) [isDue, width, height] = [false, innerWidth, innerHeight];
    for (const [reference, size] of sizes) {
      const element = reference.deref();
      if (!element) sizes.delete(reference);
      else if (sizeOf(element) !== size) {
        sizes.set(reference, sizeOf(element));
        changed = true;
      }
    }
    changes = changed ? changes + 1 : 0;
    return changed;
  };
}

/** Both sides as one number, since this runs on every frame. No element is 2 ** 26 pixels high. */
function sizeOf({ clientWidth, clientHeight }: Element): number {
  return clientWidth * 2 ** 26 + clientHeight;
}
