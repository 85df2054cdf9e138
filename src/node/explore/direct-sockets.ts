export interface SocketRules {
  /** The names and addresses of this machine. */
  own: string[];
  /** The page's function that takes what was blocked, and the channel by which workers reach it. */
  reporter: string;
  /** The global whose code the runtime puts first in each of the game's workers. */
  prelude: string;
}

/**
 * Runs in each frame and worker of the game, as its source text. WebRTC and WebTransport pass by both
 * the routes and the proxy, so the addresses of other hosts are taken from them before they connect.
 */
export function confineSockets(rules: SocketRules): void {
  const { reporter, prelude } = rules;
  const value = `(${confineSockets})(${JSON.stringify(rules)});`;
  Object.defineProperty(globalThis, prelude, { value, configurable: true });

  const own = new Set(rules.own);
  const report = (url: string): void =>
    Reflect.has(globalThis, reporter)
      ? void Reflect.get(globalThis, reporter)("request", url)
      : new BroadcastChannel(reporter).postMessage(url);
  const allows = (host: string, url: string): boolean => {
    const isOwn = own.has(host.replace(/^\[|\]$/g, ""));
    if (!isOwn) report(url);
    return isOwn;
  };

  /** Passes the first parameter of a constructor or a method through `filter`. */
  function guard<Given>(owner: object, name: string, filter: (given: Given) => unknown): void {
    const original = Reflect.get(owner, name);
    const filtered = (all: Given[]): unknown[] => all.map((one, at) => (at ? one : filter(one)));
    const traps: ProxyHandler<typeof original> = {
      apply: (target, self, all) => Reflect.apply(target, self, filtered(all)),
      construct: (target, all, as) => watch(Reflect.construct(target, filtered(all), as)),
    };
    if (!original) return;
    const guarded = new Proxy(original, traps);
    if (original.prototype) original.prototype.constructor = guarded;
    for (const each of [name, `webkit${name}`])
      if (Reflect.get(owner, each) === original) Reflect.set(owner, each, guarded);
  }

  /** The browser hides this machine's addresses behind names that it makes up, and a peer may be here. */
  function watch(socket: Partial<RTCPeerConnection>): object {
    socket.addEventListener?.("icecandidate", ({ candidate }) => {
      if (candidate?.type === "host") own.add(`${candidate.address}`);
    });
    return socket;
  }

  guard(globalThis, "WebTransport", (given: string) => {
    const url = URL.parse(given, location.href);
    // The browser refuses port 1 by itself, so the game sees a server that is down.
    return url?.protocol !== "https:" || allows(url.hostname, url.href) ? given : "https://[::1]:1";
  });
  if (typeof window === "undefined") return;

  const ownServers = (configuration?: RTCConfiguration): RTCConfiguration => ({
    ...configuration,
    iceServers: [...(configuration?.iceServers ?? [])].flatMap((server) => {
      const urls = [server.urls ?? []]
        .flat()
        .filter((url) => allows(/:(\[.*\]|[^:?]*)/.exec(url)?.[1] ?? "", url));
      return urls.length > 0 ? { ...server, urls } : [];
    }),
  });
  const isOwnPeer = (line: string): boolean => {
    const [, host, port] = /^(?:a=)?candidate:(?:\S+ +){4}(\S+) +(\d+)/.exec(line.trim()) ?? [];
    return !host || allows(host, `webrtc://${host}:${port}`);
  };
  const peer = window.RTCPeerConnection?.prototype ?? {};
  guard(window, "RTCPeerConnection", ownServers);
  guard(peer, "setConfiguration", ownServers);
  guard(peer, "addIceCandidate", (given?: RTCIceCandidateInit) =>
    isOwnPeer(given?.candidate ?? "") ? given : undefined,
  );
  guard(peer, "setRemoteDescription", (given?: RTCSessionDescriptionInit) => ({
    type: given?.type,
    sdp: given?.sdp?.split("\n").filter(isOwnPeer).join("\n"),
  }));
  new BroadcastChannel(reporter).onmessage = ({ data }): void => report(data);
}
