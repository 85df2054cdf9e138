/** A full Chromium renders these for every window, at most of a second of processor time each. */
const ADDRESS_BAR_POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** Chromium reads only the last `--disable-features`, so what Playwright turns off is repeated. */
const OFF_UNDER_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];

/** Chromium flags under which a new page opens several times as fast, and screenshots repeat. */
export const BROWSER_FLAGS: readonly string[] = [
  `--disable-features=${[...ADDRESS_BAR_POPUPS, ...OFF_UNDER_PLAYWRIGHT].join(",")}`,
  // Redrawing only what changed leaves edge pixels that depend on which frames were shown before.
  "--disable-partial-raster",
];
