/** A full Chromium renders these for every window, at most of a second of processor time each. */
const ADDRESS_BAR_POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** Chromium reads only the last `--disable-features`, so this repeats each Playwright's list. */
const OFF_UNDER_PLAYWRIGHT = [
  "AcceptCHFrame",
  "AimEnabled",
  "AutoExpandDetailsElement",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "CertificateTransparencyComponentUpdater",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "GlobalMediaControls",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "ImprovedCookieControls",
  "LazyFrameLoading",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PlzDedicatedWorker",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
  "Translate",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  "msForceBrowserSignIn",
];

/** Chromium flags under which a new page opens several times as fast, and screenshots repeat. */
export const BROWSER_FLAGS: readonly string[] = [
  `--disable-features=${[...ADDRESS_BAR_POPUPS, ...OFF_UNDER_PLAYWRIGHT].join(",")}`,
  // Redrawing only what changed leaves edge pixels that depend on which frames were shown before.
  "--disable-partial-raster",
];

/** Puts our flags ahead of the user's, which so win, unless they are among them already. */
export function withBrowserFlags(args: readonly string[] = []): string[] {
  return [...BROWSER_FLAGS.filter((flag) => !args.includes(flag)), ...args];
}
