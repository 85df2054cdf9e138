type Member = "currentTime" | "duration" | "playbackRate" | "readyState" | "currentSrc";

// Saved as the runtime loads, before any is patched.
const members = Object.getOwnPropertyDescriptors(HTMLMediaElement.prototype);
const { setAttribute } = Element.prototype;

/** A media element as the browser has it, which is not what the game is told. */
export const native = {
  get: <Name extends Member>(element: HTMLMediaElement, name: Name): HTMLMediaElement[Name] =>
    Reflect.apply(members[name].get as () => never, element, []),
  set: (element: HTMLMediaElement, name: "currentTime" | "playbackRate", value: number): void =>
    members[name].set?.call(element, value),
  call: (element: HTMLMediaElement, name: "play" | "pause" | "load"): unknown =>
    members[name].value?.call(element),
  setSource: (holder: Element, url: string): void => setAttribute.call(holder, "src", url),
};
