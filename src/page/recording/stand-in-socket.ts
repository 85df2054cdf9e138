interface SocketState {
  readonly readyState: number;
  readonly protocol: string;
  binaryType: string;
}

/**
 * An object that passes for a `WebSocket` or an `EventSource`, and connects to nothing. The browser's
 * own accessors refuse it, so it has its own.
 */
export function standIn(
  kind: "WebSocket" | "EventSource",
  subclass: NewableFunction,
  address: string,
  state: SocketState,
): EventTarget & { url: string } {
  const socket = Reflect.construct(EventTarget, [], subclass);
  const { href } = new URL(address, document.baseURI);
  const url = kind === "WebSocket" ? href.replace(/^http/, "ws") : href;
  const define = (name: string, get: () => unknown, set?: (value: never) => void): unknown =>
    Object.defineProperty(socket, name, { get, set, configurable: true });
  const fixed = { url, extensions: "", bufferedAmount: 0, withCredentials: false };
  for (const [name, value] of Object.entries(fixed)) if (name in socket) define(name, () => value);
  define("readyState", () => state.readyState);
  if (kind === "WebSocket") {
    define("protocol", () => state.protocol);
    const setType = (type: string): void => {
      state.binaryType = type;
    };
    define("binaryType", () => state.binaryType, setType);
  }
  for (const type of ["open", "message", "error", "close"]) {
    let handler: ((event: Event) => void) | null = null;
    const listener = (event: Event): void => handler?.call(socket, event);
    const setHandler = (given: unknown): void => {
      handler = typeof given === "function" ? (given as typeof listener) : null;
      socket.addEventListener(type, listener);
    };
    if (`on${type}` in socket) define(`on${type}`, () => handler, setHandler);
  }
  return socket;
}
